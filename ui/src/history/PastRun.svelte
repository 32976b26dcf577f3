<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import type { Conversation } from "../chat/conversation.svelte";
  import { moment } from "../format";
  import Problem from "../Problem.svelte";
  import type { RunSummary } from "../protocol";
  import { Run } from "../run/run.svelte";
  import RunView from "../run/RunView.svelte";
  import { Task } from "../task.svelte";
  import { ask, send, sentence } from "../transport";

  interface Props {
    summary: RunSummary;
    conversation: Conversation;
    onreuse: (goal: string) => void;
    onclose: () => void;
  }
  const { summary, conversation, onreuse, onclose }: Props = $props();
  const deleting = new Task();
  let confirming = $state(false);

  const here = $derived(conversation.runs.find((run) => run.id === summary.run));
  const loaded = $derived(
    here ?? ask({ command: "show_run", run: summary.run }, "events").then(({ events }) => new Run(summary.run, events)),
  );

  async function remove() {
    if (!(await deleting.run(() => send({ command: "delete_run", run: summary.run })))) return;
    conversation.clear(summary.run);
    onclose();
  }
</script>

<div class="head row">
  <button class="icon-button" aria-label="All runs" title="All runs" onclick={onclose}><ArrowLeft size={16} /></button>
  {#if confirming}
    <span class="grow clip">Delete this run for good?</span>
    <button class="button small bad" disabled={deleting.busy} onclick={remove}>Delete</button>
    <button class="button small" onclick={() => (confirming = false)}>Keep</button>
  {:else}
    <b class="grow clip">{moment(summary.started_ms)}</b>
    <button
      class="button small"
      onclick={() => {
        onreuse(summary.goal);
      }}
    >
      Use goal again
    </button>
    <button class="icon-button" aria-label="Delete run" title="Delete run" onclick={() => (confirming = true)}>
      <Trash2 size={15} />
    </button>
  {/if}
</div>
<div class="scroll past">
  <Problem text={deleting.problem} />
  {#await loaded}
    <div class="empty">Loading…</div>
  {:then run}
    {#if summary.url}<p class="meta clip" title={summary.url}>Started at {summary.url}</p>{/if}
    {#if run.start?.model}<p class="meta clip">Model: {run.start.model}</p>{/if}
    <RunView {run} live={here !== undefined} />
    {#if !run.result && !here}<p class="empty">This run is still going in another Tiller program.</p>{/if}
  {:catch error}
    <Problem text={sentence(error)} />
  {/await}
</div>

<style>
  .head {
    flex: none;
    gap: 6px;
    padding: 8px 8px 4px;
  }
  .scroll {
    padding: 0 12px 12px;
  }
  .meta {
    padding: 0 6px;
  }
</style>
