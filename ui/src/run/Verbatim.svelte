<!-- A long text exactly as it was, drawn only once it is opened. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";

  let { label, text, open = false }: { label: string; text: string; open?: boolean } = $props();
</script>

<details bind:open>
  <summary class="link row"><ChevronRight size={12} />{label}</summary>
  {#if open}
    <!-- The keyboard must be able to scroll it. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre class="prose" role="group" aria-label={label} tabindex="0">{text}</pre>
  {/if}
</details>

<style>
  summary {
    gap: 3px;
    width: fit-content;
    font-size: 12px;
  }
  [open] > summary :global(svg) {
    transform: rotate(90deg);
  }
  pre {
    max-height: 260px;
    margin: 4px 0;
    padding: 8px;
    overflow: auto;
    border-radius: 6px;
    background: var(--sunken);
    font: 11px/1.5 var(--mono);
  }
</style>
