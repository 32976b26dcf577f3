<!-- A run's steps as pictures, and the page before and after the chosen one. -->
<script lang="ts">
  import ImageOff from "@lucide/svelte/icons/image-off";
  import { capital, count } from "../format";
  import Picture from "../run/Picture.svelte";
  import type { Run } from "../run/run.svelte";
  import { VERDICT } from "../run/wording";
  import { ask } from "../transport";
  import { after, before, telling } from "./frames";
  import Thumbnail from "./Thumbnail.svelte";
  import Windowed from "./Windowed.svelte";

  const FRAME_WIDTH = 122;
  const { run }: { run: Run } = $props();
  const { steps } = $derived(run);
  let chosen = $state(0);

  const step = $derived(steps[chosen]);
  const title = (index: number) => capital(steps[index]?.action?.description ?? "no action was chosen");
  const pair = $derived([
    { moment: "Before", still: before(steps, chosen) },
    { moment: "After", still: after(steps, chosen) },
  ]);

  // A run's pictures expire together, so one tells for all.
  const sample = $derived.by(() => {
    const pictures = steps.find(({ pictures }) => pictures.before ?? pictures.after)?.pictures;
    return pictures?.before ?? pictures?.after;
  });
  let expired = $state(false);
  $effect(() => {
    if (sample) ask({ command: "screenshot", run: run.id, name: sample }, "image").catch(() => (expired = true));
  });
</script>

{#if expired || (!sample && steps.length > 0 && run.result)}
  <p class="notice">
    <ImageOff size={14} />
    {expired
      ? "This run's screenshots are gone. Settings says how long they are kept."
      : "This run has no screenshots."}
  </p>
{:else if sample && step}
  <section class="filmstrip" aria-label="Filmstrip">
    <div class="strip">
      <Windowed label="Steps in pictures" count={steps.length} size={FRAME_WIDTH} across bind:active={chosen}>
        {#snippet item(index: number, tabindex: number)}
          {const verdict = $derived(steps[index]?.verification?.verdict)}
          <button {tabindex} aria-current={index === chosen} title={title(index)} onclick={() => (chosen = index)}>
            <Thumbnail run={run.id} still={telling(steps, index)} />
            <span class="caption row">
              <b>{index + 1}</b>
              <span class="grow clip">{title(index)}</span>
              {#if verdict && verdict !== "verified"}
                {const { Icon, tone, word } = $derived(VERDICT[verdict])}
                <Icon size={12} class={tone} role="img" aria-label={word} />
              {/if}
            </span>
          </button>
        {/snippet}
      </Windowed>
    </div>
    <div class="chosen" aria-live="polite">
      <p class="row">
        <b class="grow clip" title={title(chosen)}>{title(chosen)}</b>
        <span class="meta">{chosen + 1} of {count(steps.length, "step")}</span>
      </p>
      {#if step.verification}
        {const { word, tone } = $derived(VERDICT[step.verification.verdict])}
        <p class="muted clip" title={step.verification.summary}>
          <span class={tone}>{word}.</span>
          {capital(step.verification.summary)}
        </p>
      {:else}
        <p class="muted">Not finished.</p>
      {/if}
    </div>
    <div class="pair">
      {#each pair as { moment, still } (moment)}
        <figure>
          <figcaption class="meta">{moment}</figcaption>
          {#if still}
            <Picture run={run.id} name={still.name} mark={still.mark} label="{moment} step {chosen + 1}" />
          {:else}
            <p class="none meta">No picture was taken</p>
          {/if}
        </figure>
      {/each}
    </div>
  </section>
{/if}

<style>
  .filmstrip {
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  .strip {
    height: 120px;
    margin: 6px 6px 0;
  }
  button {
    width: 100%;
    padding: 5px 5px 3px;
    border-radius: 8px;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current="true"] {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent-ink);
  }
  .caption {
    gap: 4px;
    margin-top: 3px;
    font-size: 11px;
  }
  .caption b,
  .chosen .meta {
    flex: none;
  }
  .chosen {
    padding: 9px 11px 6px;
    border-top: 1px solid var(--line);
  }
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 10px;
    padding: 0 11px 8px;
  }
  figure {
    display: flex;
    flex-direction: column;
  }
  .none {
    display: grid;
    flex: 1;
    place-items: center;
    min-height: 80px;
    margin: 3px 0;
    border: 1px dashed var(--edge);
    border-radius: 6px;
  }
</style>
