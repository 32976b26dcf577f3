<script lang="ts">
  import type { Conversation } from "../chat/conversation.svelte";
  import { moment } from "../format";
  import Heading from "../Heading.svelte";
  import Problem from "../Problem.svelte";
  import type { RunSummary } from "../protocol";
  import { Run } from "../run/run.svelte";
  import RunView from "../run/RunView.svelte";
  import { Task } from "../task.svelte";
  import { send, sentence } from "../transport";

  interface Props {
    summary: RunSummary;
    conversation: Conversation;
    onreuse: (goal: string) => void;
    onclose: () => void;
  }
  const { summary, conversation, onreuse, onclose }: Props = $props();
  const deleting = new Task();

  const here = $derived(conversation.runs.find((run) => run.id === summary.run));
  const loaded = $derived(here ?? Run.past(summary.run));

  async function remove() {
    if (!(await deleting.run(() => send({ command: "delete_run", run: summary.run })))) return;
    conversation.clear(summary.run);
    onclose();
  }
  const also = "Its screenshots go too, and so do its downloads and saved data in Tiller's downloads folder.";
  const deletion = { thing: "run", also, run: remove };
</script>

<Heading title={moment(summary.started_ms)} back="All runs" onback={onclose} {deletion}>
  {#await loaded then run}
    {#if !run.batch && !run.workflow}
      <button
        class="button small"
        onclick={() => {
          onreuse(summary.goal);
        }}
      >
        Use goal again
      </button>
    {/if}
  {:catch}
    <!-- Said below. -->
  {/await}
</Heading>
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
  .scroll {
    padding: 0 12px 12px;
  }
  .meta {
    padding: 0 6px;
  }
</style>
