<!-- What can be done with a run that has ended. -->
<script lang="ts">
  import FileDown from "@lucide/svelte/icons/file-down";
  import Pencil from "@lucide/svelte/icons/pencil";
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import type { Conversation } from "../chat/conversation.svelte";
  import Problem from "../Problem.svelte";
  import ExportDataset from "../run/ExportDataset.svelte";
  import Learned from "../run/Learned.svelte";
  import type { Run } from "../run/run.svelte";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import { callOf, isOneOff, lack, startOf } from "./again";
  import Again from "./Again.svelte";

  const { run, conversation, onreuse }: { run: Run; conversation: Conversation; onreuse: (goal: string) => void } =
    $props();
  const exporting = new Task();
  let exported = $state<string>();
  let asking = $state(false);

  const goal = $derived(run.start?.goal ?? "");
  const isGoal = $derived(!run.batch && !callOf(run) && !isOneOff(run));
  const atOnce = $derived(isGoal && !lack(run) && !run.result?.may_have_submitted);

  const start = () =>
    void conversation.start(goal, { url: startOf(run), dry_run: conversation.dryRun || run.start?.dry_run === true });

  function edit() {
    onreuse(goal);
  }

  function again() {
    if (atOnce) start();
    else asking = !asking;
  }

  const save = () =>
    exporting.run(async () => {
      exported = undefined;
      exported = (await ask({ command: "download_how_to", run: run.id }, "saved")).path;
    });
</script>

<div class="actions row">
  <button
    class="button small"
    hidden={isOneOff(run)}
    title={conversation.busy ? "This tab is busy" : "In this tab, from the page that it started on"}
    aria-expanded={atOnce ? undefined : asking}
    disabled={conversation.busy}
    onclick={again}
  >
    <RotateCw size={13} />Run again
  </button>
  {#if isGoal}
    <button class="button small" title="Put the goal in the chat's box" onclick={edit}>
      <Pencil size={13} />Edit goal
    </button>
  {/if}
  {#if run.steps.length > 0}
    <button class="button small" title="One HTML page with pictures, for a colleague" onclick={save}>
      <FileDown size={13} />Export how-to
    </button>
  {/if}
  {#if run.steps.length > 0 || run.batch}<ExportDataset run={run.id} />{/if}
  {#if run.lesson}<Learned {run} lesson={run.lesson} />{/if}
</div>
{#if asking}<Again {run} {conversation} onedit={edit} onstart={start} />{/if}
<p class="muted prose" role="status" hidden={!exporting.busy && !exported}>
  {exported ? `Saved to ${exported}` : "Making the page…"}
</p>
<Problem text={exporting.problem} />

<style>
  .actions {
    flex-wrap: wrap;
    gap: 6px;
  }
</style>
