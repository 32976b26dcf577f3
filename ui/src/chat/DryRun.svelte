<!-- The goal box's toggle, for the other places from which a run starts. -->
<script lang="ts">
  import type { Conversation } from "./conversation.svelte";

  const { conversation }: { conversation: Conversation } = $props();
</script>

<label class="row">
  <input type="checkbox" bind:checked={conversation.dryRun} />Dry run
  <span class="meta clip">Finds and judges each step, and does none</span>
</label>

<style>
  label {
    white-space: nowrap;
  }
</style>
