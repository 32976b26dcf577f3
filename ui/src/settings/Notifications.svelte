<script lang="ts">
  import Group from "./Group.svelte";

  let { enabled = $bindable() }: { enabled: boolean } = $props();
</script>

<Group title="Notifications" about="For a run that is out of sight">
  <label class="row"><input type="checkbox" bind:checked={enabled} />Notify me when a run waits or ends</label>
  <p class="meta">Only while you are in another tab or another window.</p>
</Group>
