<script lang="ts">
  import Loader from "@lucide/svelte/icons/loader";
  import Progress from "../batch/Progress.svelte";
  import Summary from "../batch/Summary.svelte";
  import type { RowChoice } from "../protocol";
  import ApprovalCard from "./ApprovalCard.svelte";
  import DataTable from "./DataTable.svelte";
  import HowTo from "./HowTo.svelte";
  import QuestionCard from "./QuestionCard.svelte";
  import Remark from "./Remark.svelte";
  import Result from "./Result.svelte";
  import type { Run } from "./run.svelte";
  import RunView from "./RunView.svelte";
  import StepLine from "./StepLine.svelte";

  interface Props {
    run: Run;
    /** This window is running it, and so can answer it. */
    live: boolean;
    /** It is one row of a batch, whose own line says which. */
    row?: boolean;
    oncontinue?: (rows: RowChoice) => void;
  }
  const { run, live, row = false, oncontinue }: Props = $props();
  const { batch } = $derived(run);
  const activity = $derived(!live || run.result ? "over" : run.waiting ? "waiting" : "working");
</script>

<article class={row ? "row-run" : "run"}>
  {#if run.start?.goal && !row}<h2 class="said prose">{run.start.goal}</h2>{/if}
  {#each run.entries as entry (entry)}
    {#if entry.kind === "step"}
      <StepLine run={run.id} step={entry} activity={entry === run.steps.at(-1) ? activity : "over"} />
    {:else if entry.kind === "approval"}
      <ApprovalCard run={run.id} {entry} pending={live && entry === run.pending} />
    {:else if entry.kind === "question"}
      <QuestionCard run={run.id} {entry} pending={live && entry === run.pending} />
    {:else if entry.kind === "correction"}
      <p class="said prose">{entry.text}</p>
    {:else if entry.kind === "remark"}
      <Remark remark={entry.remark} />
    {:else if batch}
      <Progress {batch} going={activity !== "over"} />
    {/if}
  {/each}
  {#if activity !== "over" && batch?.row !== undefined && batch.rowRun}
    <p class="notice">
      <Loader size={14} class={batch.rowRun.waiting ? "" : "spin"} />
      <span class="clip">Row {batch.row} {batch.values.get(batch.row)?.filter(Boolean).join(", ")}</span>
    </p>
    <div class="inside">
      {#key batch.rowRun}<RunView run={batch.rowRun} live row />{/key}
    </div>
  {:else if activity === "working" && run.steps.length === 0 && !batch?.started && !row}
    <p class="notice"><Loader size={14} class="spin" />Starting…</p>
  {/if}
  {#if run.howTo}<HowTo run={run.id} steps={run.howTo.steps} />{/if}
  {#if run.extracted}<DataTable run={run.id} data={run.extracted.data} flagged={run.extracted.flagged} />{/if}
  {#if batch?.summary}
    <Summary summary={batch.summary} {oncontinue} />
  {:else if run.result}
    <Result {run} result={run.result} />
  {/if}
</article>

<style>
  article {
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
</style>
