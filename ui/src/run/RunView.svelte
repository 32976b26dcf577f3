<script lang="ts">
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import Loader from "@lucide/svelte/icons/loader";
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import UnfoldVertical from "@lucide/svelte/icons/unfold-vertical";
  import { untrack } from "svelte";
  import Progress from "../batch/Progress.svelte";
  import Summary from "../batch/Summary.svelte";
  import { count, fileName } from "../format";
  import type { RowChoice } from "../protocol";
  import ApprovalCard from "./ApprovalCard.svelte";
  import ByHand from "./ByHand.svelte";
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
    /** The user is reading it, so no line may be folded away. */
    reading?: boolean;
    oncontinue?: (rows: RowChoice) => void;
  }
  const { run, live, row = false, reading = false, oncontinue }: Props = $props();
  const { batch } = $derived(run);
  const activity = $derived(!live || run.result ? "over" : run.waiting ? "waiting" : "working");
  const lastStep = $derived(run.steps.at(-1));

  // Of a long run only the start and the end are drawn, and the rest a page at a time as it is asked for.
  const [HEAD, TAIL, PAGE] = [10, 40, 100];
  const tailOf = (length: number) => HEAD + Math.max(0, Math.floor((length - HEAD - TAIL) / PAGE)) * PAGE;
  let head = $state(HEAD);
  let tail = $state(untrack(() => tailOf(run.entries.length)));
  $effect.pre(() => {
    if (!reading) tail = tailOf(run.entries.length);
  });
  const GAP = { kind: "gap" } as const;
  const lines = $derived(tail > head ? [...run.entries.slice(0, head), GAP, ...run.entries.slice(tail)] : run.entries);
</script>

<article class={row ? "row-run" : "run"}>
  {#if run.start?.goal && !row}<h2 class="said prose">{run.start.goal}</h2>{/if}
  {#if !row && (run.start?.dry_run || run.files.length > 0)}
    <ul class="given meta">
      {#if run.start?.dry_run}<li class="row"><FlaskConical size={12} />Dry run</li>{/if}
      {#each run.files as path, index (index)}
        <li class="row" title={path}><Paperclip size={12} /><span class="clip">{fileName(path)}</span></li>
      {/each}
    </ul>
  {/if}
  {#each lines as entry (entry)}
    {#if entry.kind === "step"}
      <StepLine run={run.id} step={entry} activity={entry === lastStep ? activity : "over"} />
      <!-- What would happen is the whole point of a dry run, so it needs no opening. -->
      {#if run.start?.dry_run && entry.verification}<p class="would meta prose">{entry.verification.summary}</p>{/if}
    {:else if entry.kind === "gap"}
      <button class="gap row" onclick={() => (head += PAGE)}>
        <UnfoldVertical size={14} />
        <span class="grow">Show {Math.min(PAGE, tail - head)} more</span>
        <span class="meta">{count(tail - head, "line")} folded</span>
      </button>
    {:else if entry.kind === "by_hand"}
      <ByHand steps={entry.steps} />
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
      {#key batch.rowRun}<RunView run={batch.rowRun} live row {reading} />{/key}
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
  .given {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 2px 10px;
    margin: -4px 4px 6px;
  }
  .given li {
    gap: 4px;
  }
  .would {
    margin: 0 6px 4px 28px;
  }
  .gap {
    height: 28px;
    margin: 2px 0;
    padding: 0 6px;
    background: var(--sunken);
    color: var(--accent-ink);
  }
  .gap:hover {
    background: var(--hover);
  }
</style>
