<script lang="ts" module>
  const DAYS = { Day: 1, Week: 7, Month: 30, All: null };
  const PERIODS = ["Day", "Week", "Month", "All"] as const;
  /** It stays as it was while another view shows. */
  const choice = $state<{ period: (typeof PERIODS)[number] }>({ period: "Week" });
</script>

<script lang="ts">
  import ChartColumn from "@lucide/svelte/icons/chart-column";
  import { tick, untrack } from "svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import { count } from "../format";
  import Problem from "../Problem.svelte";
  import type { Metrics, RunId } from "../protocol";
  import { widen } from "../sidebar.svelte";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import Overview from "./Overview.svelte";
  import Runs from "./Runs.svelte";
  import Switch from "../Switch.svelte";

  interface Props {
    conversation: Conversation;
    /** How many runs are going in the window's tabs. */
    going: number;
    onreuse: (goal: string) => void;
  }
  const { conversation, going, onreuse }: Props = $props();
  const task = new Task();
  let shown = $state.raw<{ days: number | null; metrics: Metrics }>();
  let listed = $state.raw<{ title: string; runs: RunId[]; opener: Element | null }>();
  let page = $state<HTMLElement>();
  let asked = 0;
  $effect(widen);

  const turn = $derived({ period: choice.period, going });
  $effect(() => {
    const { period } = turn;
    void untrack(() => loadFor(period));
  });

  const load = () => loadFor(choice.period);

  function loadFor(period: keyof typeof DAYS) {
    const [days, mine] = [DAYS[period], ++asked];
    return task.run(async () => {
      const { metrics } = await ask({ command: "show_metrics", days }, "metrics");
      if (mine === asked) shown = { days, metrics };
    });
  }

  const focusPeriod = () => page?.querySelector<HTMLElement>("input:checked")?.focus();

  /** Runs may have been deleted, and with them the row that led to them. */
  async function close() {
    const opener = listed?.opener;
    listed = undefined;
    await load();
    await tick();
    if (opener instanceof HTMLButtonElement && opener.isConnected) opener.focus();
    else focusPeriod();
  }

  async function showAll() {
    choice.period = "All";
    await tick();
    focusPeriod();
  }
</script>

<!-- Another Tiller program may have run something while this window was behind. -->
<svelte:window onfocus={load} />

<div class="insights pile">
  {#if listed}
    <div><Runs title={listed.title} runs={listed.runs} {conversation} {onreuse} onclose={close} /></div>
  {/if}
  <!-- It keeps its size behind a list of runs, and so its place. -->
  <div class={{ behind: listed }} bind:this={page}>
    <div class="bar row">
      <Switch label="Period" choices={PERIODS} bind:chosen={choice.period} />
      <span class="meta grow clip" role="status">
        {#if shown && shown.days !== DAYS[choice.period] && !task.problem}
          Loading…
        {:else if shown && !task.problem}
          {count(shown.metrics.runs, "run")}
          {shown.days === null ? "in all" : shown.days === 1 ? "in 24 hours" : `in ${shown.days} days`}
        {/if}
      </span>
    </div>
    {#if task.problem}
      <div class="empty">
        <Problem text={task.problem} />
        <button class="button" onclick={load}>Try again</button>
      </div>
    {:else if !shown}
      <div class="empty">Loading…</div>
    {:else if shown.metrics.runs > 0}
      <!-- The keyboard must be able to scroll it. -->
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="scroll" role="group" aria-label="Figures" tabindex="0">
        <Overview
          metrics={shown.metrics}
          days={shown.days}
          onopen={(title: string, runs: RunId[]) => (listed = { title, runs, opener: document.activeElement })}
        />
      </div>
    {:else if shown.metrics.earlier_runs > 0}
      <div class="empty">
        <ChartColumn size={22} /><b>No runs in this period</b>The history has {count(
          shown.metrics.earlier_runs,
          "earlier run",
        )}.
        <button class="button small" onclick={showAll}>Show all time</button>
      </div>
    {:else}
      <div class="empty">
        <ChartColumn size={22} /><b>Nothing to measure yet</b>
        Once a goal has run, you see here what it cost, what replay saves, and where runs fail.
      </div>
    {/if}
  </div>
</div>

<style>
  .bar {
    flex: none;
    padding: 8px 16px 8px 14px;
    border-bottom: 1px solid var(--line);
    text-align: right;
  }
  .scroll {
    outline-offset: -2px;
  }
</style>
