<!-- How one revision of a workflow differs from another. -->
<script lang="ts">
  import Problem from "../Problem.svelte";
  import { ask, sentence } from "../transport";

  const SIGNS = { added: "+", removed: "−", same: "" };
  const { name, from, to }: { name: string; from: number; to: number } = $props();
  const compared = $derived(ask({ command: "compare_revisions", name, from, to }, "changes"));
</script>

{#await compared}
  <p class="meta">Comparing…</p>
{:then { lines }}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="changes" role="group" aria-label="Changes from revision {from} to {to}" tabindex="0">
    {#each lines as line, index (index)}
      {#if line.change === "gap"}
        <hr />
      {:else}
        <p class={line.change}><span class="sign">{SIGNS[line.change]}</span><span class="prose">{line.text}</span></p>
      {/if}
    {:else}
      <p class="same">The two are the same.</p>
    {/each}
  </div>
{:catch error}
  <Problem text={sentence(error)} />
{/await}

<style>
  .changes {
    max-height: min(300px, 35vh);
    padding: 4px 0;
    overflow: hidden auto;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--surface);
    font: 11.5px/1.55 var(--mono);
  }
  .changes p {
    display: flex;
    padding: 0 6px;
  }
  .sign {
    flex: none;
    width: 14px;
  }
  .same {
    color: var(--muted);
  }
  .added {
    background: color-mix(in srgb, var(--good) 14%, var(--surface));
  }
  .removed {
    background: color-mix(in srgb, var(--bad) 12%, var(--surface));
  }
  hr {
    margin: 4px 0;
    border: 0;
    border-top: 1px dashed var(--edge);
  }
</style>
