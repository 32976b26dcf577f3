<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import { STATUS } from "../run/wording";
  import { type Choice, PERIODS } from "./choice";

  /** `ondown` moves on to the list. */
  let { choice = $bindable(), sites, ondown }: { choice: Choice; sites: string[]; ondown: () => void } = $props();
  // The chosen site stays on offer when its last run is deleted.
  const offered = $derived(choice.site && !sites.includes(choice.site) ? [choice.site, ...sites] : sites);

  function key(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "Enter") ondown();
    else if (event.key === "Escape") choice.search = "";
    else return;
    event.preventDefault();
  }
</script>

<div class="filters stack" role="search" aria-label="History">
  <div class="search">
    <Search size={14} class="muted" />
    <input
      aria-label="Search past runs"
      placeholder="Search goals, steps and answers"
      spellcheck="false"
      bind:value={choice.search}
      onkeydown={key}
    />
  </div>
  <div class="row">
    <select aria-label="Status" class={{ set: choice.status }} bind:value={choice.status}>
      <option value="">Any status</option>
      {#each Object.entries(STATUS) as [status, { word }] (status)}<option value={status}>{word}</option>{/each}
    </select>
    <select aria-label="Site" class={{ set: choice.site }} bind:value={choice.site}>
      <option value="">Any site</option>
      {#each offered as site (site)}<option value={site}>{site}</option>{/each}
    </select>
    <select aria-label="Date" class={{ set: choice.period !== "any" }} bind:value={choice.period}>
      {#each Object.entries(PERIODS) as [period, words] (period)}<option value={period}>{words}</option>{/each}
    </select>
  </div>
  {#if choice.period === "between"}
    <div class="row">
      <input type="date" aria-label="First day" bind:value={choice.from} />
      <span class="meta">to</span>
      <input type="date" aria-label="Last day" bind:value={choice.to} />
    </div>
  {/if}
</div>

<style>
  .filters {
    gap: 6px;
    margin: 12px 12px 0;
  }
  .search {
    position: relative;
  }
  .search :global(svg) {
    position: absolute;
    top: 8px;
    left: 10px;
  }
  .search input {
    padding-left: 30px;
  }
  .row {
    gap: 6px;
  }
  .row :is(select, input) {
    flex: 1;
    height: 26px;
    padding-block: 0;
    font-size: 12px;
    text-overflow: ellipsis;
  }
  select {
    border-color: var(--line);
    color: var(--muted);
  }
  select.set {
    border-color: var(--accent-ink);
    background-color: var(--accent-soft);
    color: var(--accent-ink);
  }
</style>
