<!-- A list of things that Tiller keeps for sites, each of which can be taken away at once. -->
<script lang="ts" generics="Item extends { site: string }">
  import { focus } from "../focus";

  interface Props {
    label: string;
    items: Item[];
    none: string;
    verb: string;
    /** For what cannot be had back. */
    confirm?: boolean;
    title: (item: Item) => string;
    detail?: (item: Item) => string;
    onremove: (item: Item) => unknown;
  }
  const { label, items, none, verb, confirm = false, title, detail, onremove }: Props = $props();
  let doubted = $state.raw<Item>();
</script>

{#if items.length === 0}
  <p class="muted">{none}</p>
{:else}
  <ul aria-label={label}>
    {#each items as item, index (index)}
      <li class="row">
        <div class="grow">
          <p class="prose">{title(item)}</p>
          <p class="meta prose">{[item.site, detail?.(item)].filter(Boolean).join(" · ")}</p>
        </div>
        {#if doubted === item}
          <button type="button" class="button small bad" onclick={() => onremove(item)}>{verb} for good</button>
          <button type="button" class="button small" onclick={() => (doubted = undefined)} {@attach focus}>Keep</button>
        {:else}
          <button type="button" class="button small" onclick={() => (confirm ? (doubted = item) : onremove(item))}>
            {verb}
          </button>
        {/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  li {
    padding: 7px 8px 7px 10px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
</style>
