<script lang="ts">
  import CalendarClock from "@lucide/svelte/icons/calendar-clock";
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Pause from "@lucide/svelte/icons/pause";
  import type { Schedule } from "../protocol";
  import { getSchedules } from "./schedules.svelte";
  import { standing } from "./wording";

  /** With `named`, each says which workflow it runs. */
  const { list, named = false }: { list: Schedule[]; named?: boolean } = $props();
  const schedules = getSchedules();
</script>

<ol class="listing" aria-label="Schedules">
  {#each list as schedule (schedule.id)}
    {const { id, plan, times, paused, problem } = $derived(schedule)}
    {const Icon = $derived(problem ? CircleAlert : paused ? Pause : CalendarClock)}
    <li>
      <button
        onclick={() => {
          schedules.open(id);
        }}
      >
        <Icon size={15} class={problem ? "bad" : "muted"} />
        <div class="grow">
          <p class="clip">
            {#if named}<b>{plan.workflow}</b> ·{/if}
            {times.words}
          </p>
          <p class="meta clip">{standing(schedule)}</p>
        </div>
      </button>
    </li>
  {/each}
</ol>
