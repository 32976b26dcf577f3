<!-- Adding a schedule, or changing one. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteMap } from "svelte/reactivity";
  import PathField from "../PathField.svelte";
  import Problem from "../Problem.svelte";
  import type { ParameterSummary, Schedule, SchedulePlan, WorkflowSummary } from "../protocol";
  import { Task } from "../task.svelte";
  import Parameters from "../workflows/Parameters.svelte";
  import { fromCron, toCron } from "./presets";
  import { getSchedules } from "./schedules.svelte";
  import WhenFields from "./WhenFields.svelte";
  import { length } from "./wording";

  interface Props {
    workflow: WorkflowSummary;
    /** The one to change. */
    schedule?: Schedule;
    onclose: (saved?: Schedule) => unknown;
  }
  const { workflow, schedule, onclose }: Props = $props();
  const [schedules, saving, typed] = [getSchedules(), new Task(), new SvelteMap<string, string>()];
  const old = untrack(() => schedule?.plan);
  const usual = old?.approval_seconds ?? 1800;
  const waits = [...[300, 1800, 7200, 43_200].filter((it) => it !== usual), usual].sort((a, b) => a - b);
  let when = $state(fromCron(old?.cron ?? "0 9 * * *"));
  let zone = $state(old?.zone ?? "");
  let wait = $state(usual);
  let folder = $state(old?.download_dir ?? "");

  const isKept = (name: string) => /^•+$/.test(old?.values[name] ?? "");
  const value = ({ name, file, default: recorded }: ParameterSummary) =>
    typed.get(name) ?? (isKept(name) ? "" : (old?.values[name] ?? (file ? "" : (recorded ?? ""))));

  /** What was left to its default stays so, or saving with no change would void the allowance. */
  function given(parameter: ParameterSummary): [string, string][] {
    const { name } = parameter;
    const text = isKept(name) && !typed.get(name) ? (old?.values[name] ?? "") : value(parameter);
    return old && !(name in old.values) && text === parameter.default ? [] : [[name, text]];
  }

  async function save() {
    const cron = toCron(when);
    if (cron === undefined) throw new Error("Nothing was saved, since the time is not one.");
    const values = Object.fromEntries(workflow.parameters.flatMap(given));
    const plan: SchedulePlan = {
      workflow: workflow.name,
      cron,
      zone,
      values,
      approval_seconds: wait,
      download_dir: folder,
    };
    const id = schedule?.id;
    onclose(
      await schedules.change(
        id === undefined ? { command: "add_schedule", plan } : { command: "edit_schedule", id, plan },
      ),
    );
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!saving.busy) void saving.run(save);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<form class="stack" aria-label="Schedule" onsubmit={submit} onkeydown={({ key }) => key === "Escape" && onclose()}>
  <WhenFields bind:when bind:zone />
  <Parameters parameters={workflow.parameters} {value} {typed} {isKept} />
  <label class="field">
    <span>A risky step waits for you</span>
    <select bind:value={wait}>
      {#each waits as seconds (seconds)}<option value={seconds}>Up to {length(seconds)}</option>{/each}
    </select>
  </label>
  <PathField label="Folder for downloads" kind="folder" placeholder="Tiller’s own" bind:value={folder} />
  {#if schedule?.allowance?.void === null}<p class="meta">Any change but that of the wait ends its allowance.</p>{/if}
  <Problem text={saving.problem} />
  <div class="row">
    <button class="button primary">Save schedule</button>
    <button type="button" class="button" onclick={() => onclose()}>Cancel</button>
  </div>
</form>

<style>
  form {
    gap: 10px;
  }
  .primary {
    flex: 1;
  }
</style>
