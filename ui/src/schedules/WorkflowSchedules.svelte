<!-- One workflow's schedules, and the way to another. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { Schedule, WorkflowSummary } from "../protocol";
  import ScheduleForm from "./ScheduleForm.svelte";
  import ScheduleList from "./ScheduleList.svelte";
  import { getSchedules } from "./schedules.svelte";

  const { workflow }: { workflow: WorkflowSummary } = $props();
  const schedules = getSchedules();
  const own = $derived(schedules.of(workflow.name));
  let adding = $state(false);
  let add = $state<HTMLElement>();

  async function close(saved?: Schedule) {
    adding = false;
    await tick();
    if (saved) schedules.open(saved.id);
    else add?.focus();
  }
</script>

<div class="row">
  <h3 class="grow">{adding ? "New schedule" : "Schedules"}</h3>
  {#if !adding}<button class="button small" bind:this={add} onclick={() => (adding = true)}>Add a schedule</button>{/if}
</div>
{#if adding}
  <ScheduleForm {workflow} onclose={close} />
{:else if own.length > 0}
  <div class="own"><ScheduleList list={own} /></div>
{/if}

<style>
  .own {
    margin: 0 -8px -6px;
  }
</style>
