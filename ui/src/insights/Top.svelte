<!-- The first few of a ranked list, and more of it on request. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import { number } from "./wording";

  const FEW = 5;
  const MORE = 50;
  const { label, items, row }: { label: string; items: Item[]; row: Snippet<[Item]> } = $props();
  let shown = $state(FEW);
  const left = $derived(items.length - shown);
</script>

<ol aria-label={label}>
  {#each items.slice(0, shown) as item, index (index)}
    <!-- eslint-disable-next-line @typescript-eslint/no-confusing-void-expression -- a snippet is not void -->
    <li>{@render row(item)}</li>
  {/each}
</ol>
{#if items.length > FEW}
  <button class="link" onclick={() => (shown = left > 0 ? shown + MORE : FEW)}>
    {left > 0 ? `Show ${number(Math.min(left, MORE))} more` : "Show fewer"}
  </button>
{/if}

<style>
  button {
    align-self: start;
    font-size: 12px;
  }
</style>
