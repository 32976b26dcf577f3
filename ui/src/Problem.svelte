<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";

  const { text }: { text: string | null } = $props();
</script>

{#if text}
  <p class="problem" role="alert"><CircleAlert size={14} /><span class="prose">{text}</span></p>
{/if}

<style>
  .problem {
    display: flex;
    gap: 7px;
    padding: 7px 9px;
    border-radius: 6px;
    background: var(--bad-soft);
    color: var(--bad);
  }
  .problem :global(svg) {
    margin-top: 2px;
  }
</style>
