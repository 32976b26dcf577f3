<!-- The open list of a page's select. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { onMount, tick } from "svelte";
  import type { OfferedOption, PopupAnswer } from "../../protocol";
  import { keepInView, RowKeys } from "./rows";

  const { options, onanswer }: { options: OfferedOption[]; onanswer: (answer?: PopupAnswer) => void } = $props();
  const id = $props.id();
  const keys = new RowKeys();
  let moved = $state<number>();
  let list: HTMLElement;
  const active = $derived(moved ?? options.findIndex((option) => option.selected && !option.disabled));
  const sections = $derived.by(() => {
    const starts = options.flatMap(({ group }, at) => (at === 0 || group !== options[at - 1]?.group ? [at] : []));
    return starts.map((start, nth) => ({ start, rows: options.slice(start, starts[nth + 1]) }));
  });

  async function reveal() {
    await tick();
    keepInView(list);
  }
  // The panel has its height only once it has been measured.
  onMount(() => {
    const sized = new ResizeObserver(() => void reveal());
    sized.observe(list);
    return () => {
      sized.disconnect();
    };
  });

  function choose(option: OfferedOption | undefined) {
    if (!option) onanswer();
    else if (!option.disabled) onanswer({ kind: "option", index: option.index, label: option.label });
  }

  function key(event: KeyboardEvent) {
    event.preventDefault();
    const closes = event.altKey && event.key.startsWith("Arrow");
    if (closes || event.key === "Enter" || event.code === "Tab" || (event.key === " " && !keys.searching(event))) {
      if (!event.repeat) choose(options[active]);
    } else {
      moved = keys.follow(event, options, active);
      void reveal();
    }
  }
</script>

{#snippet row(option: OfferedOption, at: number)}
  <div
    id="{id}-{at}"
    class={["line", { active: at === active }]}
    role="option"
    tabindex="-1"
    aria-label={option.label === "" ? "Empty" : undefined}
    aria-selected={option.selected}
    aria-disabled={option.disabled}
    onmousemove={() => {
      if (!option.disabled) moved = at;
    }}
    onmousedown={(event) => {
      event.preventDefault();
    }}
    onmouseup={() => {
      choose(option);
    }}
  >
    <span class="grow clip">{option.label}</span>
    <span class="tick">
      {#if option.selected}<Check size={14} />{/if}
    </span>
  </div>
{/snippet}

<div
  class="rows"
  role="listbox"
  tabindex="0"
  data-first
  aria-label="Options"
  aria-activedescendant={options[active] && `${id}-${active}`}
  bind:this={list}
  onkeydown={key}
>
  {#each sections as { start, rows } (start)}
    {const group = $derived(rows[0]?.group)}
    <div role="group" aria-label={group} class={{ named: group }}>
      {#if group}<div class="line meta" aria-hidden="true"><span class="clip">{group}</span></div>{/if}
      {#each rows as option, nth (option.index)}{@render row(option, start + nth)}{/each}
    </div>
  {:else}
    <div class="line" role="option" aria-selected="false" aria-disabled="true">No options</div>
  {/each}
</div>

<style>
  .meta {
    font-weight: 600;
  }
  .named [role="option"] > .clip {
    padding-left: 10px;
  }
  .tick {
    display: flex;
    flex: none;
    width: 14px;
  }
</style>
