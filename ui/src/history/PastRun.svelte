<script lang="ts">
  import { onMount } from "svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import { cost, duration, host, moment } from "../format";
  import Heading from "../Heading.svelte";
  import Problem from "../Problem.svelte";
  import type { RunId } from "../protocol";
  import { Run } from "../run/run.svelte";
  import RunView from "../run/RunView.svelte";
  import { STATUS } from "../run/wording";
  import { widen } from "../sidebar.svelte";
  import { Task } from "../task.svelte";
  import { send } from "../transport";
  import Actions from "./Actions.svelte";
  import { startOf } from "./again";
  import Filmstrip from "./Filmstrip.svelte";

  interface Props {
    /** It is read once: key the component by it. */
    id: RunId;
    /** The way back, in words. */
    back?: string;
    conversation: Conversation;
    onreuse: (goal: string) => void;
    onclose: () => unknown;
  }
  const { id, back = "All runs", conversation, onreuse, onclose }: Props = $props();
  const ALSO_GONE = "Its screenshots go too, and so do its downloads, saved data and dataset in Tiller's data folder.";
  const [loading, deleting] = [new Task(), new Task()];
  let page = $state<HTMLElement>();
  let stored = $state.raw<Run>();
  $effect(widen);

  const here = $derived(conversation.runs.find((run) => run.id === id));
  const run = $derived(here ?? stored);
  const title = $derived(
    run?.start?.goal
      .slice(0, 400)
      .trim()
      .replaceAll(/\s*\n\s*/g, "; ") ?? "",
  );

  const load = () => loading.run(async () => (stored = await Run.past(id)));
  onMount(() => {
    page?.querySelector("button")?.focus();
    void load();
  });

  async function remove() {
    if (!(await deleting.run(() => send({ command: "delete_run", run: id })))) return;
    conversation.forget(id);
    onclose();
  }

  // A field or an enlarged picture has its own use for Escape.
  function key({ key, target }: KeyboardEvent) {
    if (key === "Escape" && target instanceof Element && !target.closest("form, input, textarea, dialog")) onclose();
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div class="past" bind:this={page} onkeydown={key}>
  <Heading title={title || "Run"} {back} onback={onclose} deletion={{ thing: "run", also: ALSO_GONE, run: remove }} />
  <div class="scroll">
    <div class="top stack">
      <Problem text={deleting.problem} />
      {#if run}
        {const { result, start } = $derived(run)}
        <p class="facts row">
          {#if result}
            {const { Icon, tone, word } = $derived(STATUS[result.status])}
            <span class="row {tone}"><Icon size={14} /><b>{word}</b></span>
          {/if}
          <span class="meta clip" title={startOf(run)}>
            {[
              start && moment(start.at_ms),
              host(startOf(run)),
              result && duration(result.duration_ms),
              result && cost(result.cost_usd),
              result?.model_calls && start?.model,
            ]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </p>
        {#if result}
          <Actions {run} {conversation} {onreuse} />
        {:else if !here}
          <p class="muted">
            This run is still going, in another tab or program. <button class="link" onclick={load}>Look again</button>
          </p>
        {/if}
        <Filmstrip {run} />
      {/if}
    </div>
    {#if run}
      <div class="told"><RunView {run} live={here !== undefined} /></div>
    {:else if loading.problem}
      <div class="empty">
        <Problem text={loading.problem} />
        <button class="button" onclick={load}>Try again</button>
      </div>
    {:else}
      <div class="empty">Loading…</div>
    {/if}
  </div>
</div>

<style>
  .past {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .scroll {
    padding: 0 14px 12px;
  }
  .top {
    gap: 10px;
    margin-bottom: 6px;
  }
  .facts .row {
    flex: none;
    gap: 5px;
  }
  /* The offers are among the actions at the top, however long the run. */
  .told :global(.offers) {
    display: none;
  }
</style>
