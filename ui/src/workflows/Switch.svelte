<!-- One of a few choices, side by side. -->
<script lang="ts">
  let { label, choices, chosen = $bindable() }: { label: string; choices: string[]; chosen: string } = $props();
</script>

<div role="group" aria-label={label}>
  {#each choices as choice (choice)}
    <button aria-pressed={choice === chosen} onclick={() => (chosen = choice)}>{choice}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
  }
  button {
    flex: auto;
    padding: 4px 10px;
    color: var(--muted);
    font-weight: 500;
    text-align: center;
  }
  [aria-pressed="true"] {
    background: var(--surface);
    color: var(--ink);
  }
</style>
