<!-- A datalist. The keyboard stays with the page's field, and only the keys that work the list are taken from it. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { PopupAnswer, Suggested } from "../../protocol";
  import { keepInView } from "./rows";

  const { options, onanswer }: { options: Suggested[]; onanswer: (answer?: PopupAnswer) => void } = $props();
  let marked = $state<string>();
  let list: HTMLElement;
  const active = $derived(options.findIndex(({ value }) => value === marked));

  function key(event: KeyboardEvent) {
    if (event.isComposing || !(event.target instanceof Element) || !event.target.closest(".screen")) return;
    const chosen = options[active];
    if (event.key === "ArrowDown") marked = options[(active + 1) % options.length]?.value;
    else if (event.key === "ArrowUp") marked = options.at(Math.max(active, 0) - 1)?.value;
    else if (event.key === "Escape") onanswer();
    else if (event.key === "Enter" && chosen) onanswer({ kind: "value", value: chosen.value });
    else return;
    event.preventDefault();
    event.stopPropagation();
    void tick().then(() => {
      if (event.key.startsWith("Arrow")) keepInView(list);
    });
  }
</script>

<svelte:window onkeydowncapture={key} />

<div class="rows" role="listbox" tabindex="0" aria-label="Suggestions" bind:this={list}>
  {#each options as { value, label }, at (at)}
    <div
      class={["line", { active: at === active }]}
      role="option"
      tabindex="-1"
      aria-selected={at === active}
      onmousemove={() => (marked = value)}
      onmouseup={() => {
        onanswer({ kind: "value", value });
      }}
    >
      <span class="grow clip">{value}</span>
      {#if label}<span class="meta clip">{label}</span>{/if}
    </div>
  {/each}
</div>
