<!-- The runs behind a figure, each of which opens. -->
<script lang="ts">
  import { onMount, tick } from "svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import { count } from "../format";
  import Heading from "../Heading.svelte";
  import PastRun from "../history/PastRun.svelte";
  import RunLine from "../history/RunLine.svelte";
  import Problem from "../Problem.svelte";
  import type { RunId, RunSummary } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";

  const PAGE = 50;
  interface Props {
    title: string;
    runs: RunId[];
    conversation: Conversation;
    onreuse: (goal: string) => void;
    onclose: () => unknown;
  }
  const { title, runs, conversation, onreuse, onclose }: Props = $props();
  const task = new Task();
  let read = $state(0);
  let found = $state.raw<RunSummary[]>();
  let opened = $state<RunId>();
  let page = $state<HTMLElement>();

  /** Reads the first so many again, since one may have been deleted, and puts the focus on the one at a place. */
  async function load(many: number, place: number) {
    await task.run(async () => {
      found = (await ask({ command: "summarize_runs", runs: runs.slice(0, many) }, "runs")).runs;
      read = Math.min(many, runs.length);
    });
    await tick();
    const lines = [...(page?.querySelectorAll<HTMLElement>("li button") ?? [])];
    (lines[place] ?? lines.at(-1) ?? page?.querySelector("button"))?.focus();
  }
  onMount(() => void load(PAGE, 0));

  function back() {
    const place = found?.findIndex(({ run }) => run === opened) ?? 0;
    opened = undefined;
    return load(read, place);
  }

  function key({ key }: KeyboardEvent) {
    if (key === "Escape") onclose();
  }
</script>

{#if opened}
  {#key opened}<PastRun id={opened} back="Back to the list" {conversation} {onreuse} onclose={back} />{/key}
{:else}
  <!-- svelte-ignore a11y_no_static_element_interactions -->
  <div class="runs" bind:this={page} onkeydown={key}>
    <Heading {title} back="Back to Insights" onback={onclose}>
      {#if found}<span class="meta">{count(found.length + runs.length - read, "run")}</span>{/if}
    </Heading>
    <div class="scroll">
      {#if task.problem}
        <div class="empty">
          <Problem text={task.problem} />
          <button class="button" onclick={() => load(Math.max(read, PAGE), 0)}>Try again</button>
        </div>
      {:else if found}
        {const { length } = $derived(found)}
        <ol aria-label={title}>
          {#each found as summary (summary.run)}
            <li><RunLine {summary} tabindex={0} onclick={() => (opened = summary.run)} /></li>
          {/each}
        </ol>
        {#if read < runs.length}
          <button class="button small" onclick={() => load(read + PAGE, length)}>Show more</button>
        {:else if length === 0}
          <div class="empty">These runs have been deleted.</div>
        {/if}
      {:else}
        <div class="empty">Loading…</div>
      {/if}
    </div>
  </div>
{/if}

<style>
  .runs {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .meta {
    flex: none;
    padding-right: 6px;
  }
  li {
    height: 50px;
  }
  .small {
    margin: 6px 14px 14px;
  }
</style>
