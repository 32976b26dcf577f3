<!-- Asks before a tab closes on its run or its recording. -->
<script lang="ts">
  import Modal from "../Modal.svelte";
  import { pageName } from "./page";
  import type { Tabs } from "./tabs.svelte";

  const { tabs }: { tabs: Tabs } = $props();
  const tab = $derived(tabs.strip.tabs.find(({ id }) => id === tabs.closing));
  const page = $derived(tab?.pages.find(({ current }) => current));
  const keep = () => (tabs.closing = undefined);
</script>

{#if tab && page}
  {const activity = $derived(tabs.activity(tab))}
  <Modal label="Close the tab?" width={400} onclose={keep}>
    <h2 class="clip">Close “{pageName(page)}”?</h2>
    <p class="muted">
      {#if activity === "recording"}
        You are recording in this tab. Closing it discards the recording.
      {:else if activity}
        A run is going in this tab. Closing it stops the run, and what is already done stays done.
      {:else}
        Its run has just ended.
      {/if}
    </p>
    <div class="row">
      <button class="button" onclick={keep}>Keep it open</button>
      <button class="button primary" onclick={() => tabs.closeAnyway(tab.id)}>
        {activity === "recording" ? "Discard and close" : activity ? "Stop and close" : "Close the tab"}
      </button>
    </div>
  </Modal>
{/if}

<style>
  h2 {
    font-size: 14px;
  }
  .row {
    justify-content: flex-end;
    margin-top: 8px;
  }
</style>
