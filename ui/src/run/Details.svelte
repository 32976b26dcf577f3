<!-- What lay behind a step: every ladder attempt, the elements that were weighed, and each call to a model. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { count, percent } from "../format";
  import Problem from "../Problem.svelte";
  import type { Attempt, Detail, PromptMessage, RunId } from "../protocol";
  import { ask, sentence } from "../transport";
  import Attempts from "./Attempts.svelte";
  import Verbatim from "./Verbatim.svelte";

  interface Props {
    run: RunId;
    /** With none, what belongs to no step. */
    step: number | null;
    attempts: Attempt[];
    /** How far the step has come. More may have been stored whenever this changes. */
    stage?: unknown;
  }
  const { run, step, attempts, stage }: Props = $props();
  let details = $state.raw<Detail[]>();
  let problem = $state<string | null>(null);

  const question = $derived({ run, step, attempts, stage });
  $effect(() => {
    const asked = question;
    ask({ command: "show_details", run: asked.run, step: asked.step }, "details").then(
      (reply) => {
        if (asked === question) [details, problem] = [reply.details, null];
      },
      (error: unknown) => (problem = sentence(error)),
    );
  });

  function label({ from_model, pictures }: PromptMessage, place: number): string {
    if (from_model) return "Its unreadable reply";
    return `${place === 0 ? "Prompt" : "Asked again"}${pictures > 0 ? `, with ${count(pictures, "screenshot")}` : ""}`;
  }
</script>

<div class="details stack">
  {#if attempts.length > 0}
    <section>
      <h3>Ladder</h3>
      <Attempts {attempts} />
    </section>
  {/if}
  {#each details ?? [] as detail, index (index)}
    {#if detail.kind === "candidates"}
      <section class="candidates">
        <h3 class="prose">Candidates for {detail.target}</h3>
        {#each detail.candidates as { label, score, chosen }, index (index)}
          <p class={["candidate", { muted: !chosen }]}>
            <span>
              {#if chosen}<Check size={12} class="good" role="img" aria-label="Chosen" />{/if}
            </span>
            <span class="prose">{label}</span>
            <span class="score">{percent(score)}</span>
          </p>
        {:else}
          <p class="meta">Nothing on the page came close.</p>
        {/each}
      </section>
    {:else}
      <section class="exchange">
        <h3 class="prose">Call to {detail.model}</h3>
        <Verbatim label="Instructions" text={detail.instructions} />
        {#each detail.messages as message, place (place)}
          <Verbatim label={label(message, place)} text={message.text} />
        {/each}
        {#if detail.reply === null}
          <p class="meta">No reply came.</p>
        {:else}
          <Verbatim label="Reply" text={detail.reply} open />
        {/if}
      </section>
    {/if}
  {/each}
  <Problem text={problem} />
  {#if !details && !problem}
    <p class="meta">Loading…</p>
  {:else if details?.length === 0 && attempts.length === 0}
    <p class="meta">There was nothing to decide here: no element to find, and no call to a model.</p>
  {/if}
</div>

<style>
  .details {
    gap: 12px;
  }
  section {
    display: flex;
    flex-direction: column;
    gap: 3px;
  }
  h3 {
    color: var(--muted);
    font-size: 11.5px;
  }
  .candidate {
    display: grid;
    grid-template-columns: 12px 1fr auto;
    gap: 6px;
    font-size: 12px;
  }
  .candidate :global(svg) {
    display: block;
    margin-top: 3px;
  }
  .score {
    font-variant-numeric: tabular-nums;
  }
</style>
