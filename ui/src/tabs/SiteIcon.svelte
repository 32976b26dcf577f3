<script lang="ts">
  import Globe from "@lucide/svelte/icons/globe";

  /** A PNG in base64, which the Engine has written itself. */
  const { icon }: { icon: string | null } = $props();
</script>

{#if icon}
  <img src="data:image/png;base64,{icon}" alt="" width="16" height="16" draggable="false" />
{:else}
  <Globe size={16} strokeWidth={1.6} class="muted" />
{/if}

<style>
  img {
    flex: none;
    border-radius: 3px;
  }
</style>
