<script lang="ts">
  import Info from "@lucide/svelte/icons/info";
  import Loader from "@lucide/svelte/icons/loader";
  import ApprovalCard from "./ApprovalCard.svelte";
  import DataTable from "./DataTable.svelte";
  import HowTo from "./HowTo.svelte";
  import QuestionCard from "./QuestionCard.svelte";
  import Result from "./Result.svelte";
  import type { Run } from "./run.svelte";
  import StepLine from "./StepLine.svelte";

  /** `live` when this window is running it, and so can answer it. */
  const { run, live }: { run: Run; live: boolean } = $props();
  const activity = $derived(!live || run.result ? "over" : run.waiting ? "waiting" : "working");
</script>

<article class="run">
  {#if run.start?.goal}<h2 class="said prose">{run.start.goal}</h2>{/if}
  {#each run.entries as entry (entry)}
    {#if entry.kind === "step"}
      <StepLine run={run.id} step={entry} activity={entry === run.steps.at(-1) ? activity : "over"} />
    {:else if entry.kind === "approval"}
      <ApprovalCard run={run.id} {entry} pending={live && entry === run.pending} />
    {:else if entry.kind === "question"}
      <QuestionCard run={run.id} {entry} pending={live && entry === run.pending} />
    {:else if entry.kind === "correction"}
      <p class="said prose">{entry.text}</p>
    {:else}
      <p class="notice"><Info size={14} /><span class="prose">{entry.text}</span></p>
    {/if}
  {/each}
  {#if activity === "working" && run.steps.length === 0}
    <p class="notice"><Loader size={14} class="spin" />Starting…</p>
  {/if}
  {#if run.howTo}<HowTo run={run.id} steps={run.howTo.steps} />{/if}
  {#if run.extracted}<DataTable run={run.id} data={run.extracted.data} flagged={run.extracted.flagged} />{/if}
  {#if run.result}<Result result={run.result} attempts={run.attempts} tabled={run.extracted !== undefined} />{/if}
</article>

<style>
  .run {
    display: flex;
    flex-direction: column;
  }
  .said {
    align-self: flex-end;
    max-width: 92%;
    margin: 8px 0;
    padding: 8px 12px;
    border-radius: 12px 12px 4px;
    background: var(--accent-soft);
    font-weight: 400;
  }
  .notice {
    display: flex;
    gap: 8px;
    padding: 4px 6px;
    color: var(--muted);
  }
  .notice :global(svg) {
    margin-top: 2px;
  }
</style>
