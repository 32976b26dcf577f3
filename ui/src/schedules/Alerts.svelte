<!-- What the schedules want the user to know, above every view. Nothing can be approved from here unread. -->
<script lang="ts">
  import CalendarX from "@lucide/svelte/icons/calendar-x";
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import X from "@lucide/svelte/icons/x";
  import Problem from "../Problem.svelte";
  import { Task } from "../task.svelte";
  import { getSchedules } from "./schedules.svelte";

  /** `showing` is the schedule whose page is in front. */
  const { showing }: { showing: number | undefined } = $props();
  const [schedules, dismissing] = [getSchedules(), new Task()];
  const alerts = $derived(
    schedules.alerts.filter(({ id }) => id !== showing).sort((a, b) => Number(b.waits) - Number(a.waits)),
  );

  function dismiss(id: number) {
    document.querySelector<HTMLElement>("aside header [aria-current=true]")?.focus();
    return dismissing.run(() => schedules.change({ command: "show_schedule", id }));
  }
</script>

<div class="alerts" role="status">
  {#each alerts as { id, key, waits, line } (key)}
    <div class={["row", { waiting: waits }]}>
      {#if waits}<ShieldAlert size={15} class="warn" />{:else}<CalendarX size={15} class="warn" />{/if}
      <span class="grow clip" title={line}>{line}</span>
      <button
        class="button small"
        onclick={() => {
          schedules.open(id);
        }}
      >
        {waits ? "Review" : "Show"}
      </button>
      {#if !waits}
        <button class="icon-button" aria-label="Dismiss: {line}" title="Dismiss" onclick={() => dismiss(id)}>
          <X size={14} />
        </button>
      {/if}
    </div>
  {/each}
  <Problem text={dismissing.problem} />
</div>

<style>
  .alerts {
    flex: none;
    max-height: 132px;
    overflow: hidden auto;
  }
  .row {
    height: 38px;
    padding: 0 8px 0 14px;
    border-width: 0 0 1px;
    border-radius: 0;
  }
  .row:not(.waiting) {
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  .icon-button {
    margin-left: -6px;
  }
</style>
