<!-- The opened schedule: what waits, its times, its allowance and its log. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import { onMount, tick, untrack } from "svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import Heading from "../Heading.svelte";
  import PastRun from "../history/PastRun.svelte";
  import Problem from "../Problem.svelte";
  import type { RunId, ScheduleCommand } from "../protocol";
  import { Task } from "../task.svelte";
  import { send } from "../transport";
  import { getLibrary } from "../workflows/library.svelte";
  import WorkflowLink from "../workflows/WorkflowLink.svelte";
  import Allowance from "./Allowance.svelte";
  import Asking from "./Asking.svelte";
  import Log from "./Log.svelte";
  import ScheduleForm from "./ScheduleForm.svelte";
  import { getSchedules } from "./schedules.svelte";
  import Times from "./Times.svelte";
  import { isGoing } from "./wording";

  interface Props {
    conversation: Conversation;
    onreuse: (goal: string) => void;
    onclose: () => void;
  }
  const { conversation, onreuse, onclose }: Props = $props();
  const [schedules, library, acting] = [getSchedules(), getLibrary(), new Task()];
  const ALSO = "A run that is going is stopped. Past runs stay in History.";
  const schedule = $derived(schedules.all.find(({ id }) => id === schedules.opened));
  const workflow = $derived(schedule && library.find(schedule.plan.workflow));
  const going = $derived(schedule?.log.find(isGoing));
  let page = $state<HTMLElement>();
  let editing = $state(false);
  let openedRun = $state<RunId>();

  const act = (command: ScheduleCommand) => acting.run(() => send(command));

  async function focusOn(css = "button") {
    await tick();
    page?.querySelector<HTMLElement>(css)?.focus();
  }

  onMount(() => {
    void focusOn();
    if (schedule) void act({ command: "show_schedule", id: schedule.id });
  });

  // Here, or by another program.
  $effect(() => {
    if (!schedule) untrack(onclose);
  });

  function closeRun() {
    const line = `[data-run="${openedRun ?? ""}"]`;
    openedRun = undefined;
    return focusOn(line);
  }

  function closeForm() {
    editing = false;
    return focusOn("[aria-label='Edit schedule']");
  }
</script>

<div class="whole" bind:this={page}>
  {#if openedRun !== undefined}
    <PastRun id={openedRun} back="Back to the schedule" {conversation} {onreuse} onclose={closeRun} />
  {:else if schedule}
    {const { id, plan, times, paused, problem, log } = $derived(schedule)}
    <Heading
      title="Schedule of {plan.workflow}"
      back="Back to Workflows"
      onback={onclose}
      deletion={{ thing: "schedule", also: ALSO, run: () => act({ command: "remove_schedule", id }) }}
    >
      <button
        class="icon-button"
        aria-label="Edit schedule"
        title="Edit"
        disabled={!workflow}
        onclick={() => (editing = true)}
      >
        <Pencil size={15} />
      </button>
    </Heading>
    <div class="scroll schedule">
      <section class="stack">
        <Problem text={acting.problem} />
        {#if going?.run && going.waiting}
          {const { run, waiting } = $derived({ run: going.run, waiting: going.waiting })}
          {const card = $derived(`${run} ${waiting.approval.id}`)}
          {#key card}<Asking {run} {waiting} onlook={() => (openedRun = run)} onanswer={() => void focusOn()} />{/key}
        {/if}
        <Problem text={problem} />
        {#if editing && workflow}
          <ScheduleForm {workflow} {schedule} onclose={closeForm} />
        {:else}
          <div class="when row">
            <div class="grow">
              <Times {times} />
              {#if times.next.length === 0}<p class="meta">{paused ? "Paused" : "It has no time left."}</p>{/if}
            </div>
            <button
              class="button small"
              onclick={() => act({ command: paused ? "resume_schedule" : "pause_schedule", id })}
            >
              {paused ? "Resume" : "Pause"}
            </button>
          </div>
          <p class="muted">It runs <WorkflowLink name={plan.workflow} /> while Tiller is up, in a tab of its own.</p>
          <dl>
            {#each Object.entries(plan.values) as [name, value] (name)}
              <dt class="muted prose">{workflow?.parameters.find((it) => it.name === name)?.label ?? name}</dt>
              <dd class="prose">{value}</dd>
            {/each}
            {#if plan.download_dir}
              <dt class="muted">Downloads</dt>
              <dd class="prose">{plan.download_dir}</dd>
            {/if}
          </dl>
        {/if}
      </section>
      <section class="stack"><Allowance {schedule} /></section>
      <section class="stack">
        <div class="row">
          <h3 class="grow">Last times</h3>
          {#if going?.run}
            {const run = $derived(going.run)}
            <button class="button small" onclick={() => act({ command: "stop_scheduled", run })}>Stop the run</button>
          {/if}
        </div>
        {#if log.length > 0}
          <Log {log} onopen={(run: RunId) => (openedRun = run)} />
        {:else}
          <p class="muted">Its first time has not come yet.</p>
        {/if}
      </section>
    </div>
  {/if}
</div>

<style>
  .whole {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  section {
    padding: 14px 16px;
    border-top: 1px solid var(--line);
  }
  section:first-child {
    gap: 10px;
    padding-top: 2px;
    border: 0;
  }
  .when {
    align-items: flex-start;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(45%) 1fr;
    gap: 3px 10px;
  }
  dl:not(:has(dt)) {
    display: none;
  }
</style>
