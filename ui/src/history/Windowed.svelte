<!-- A list of any length, of which only the part in sight is drawn. It is one stop for Tab, and arrows move in it. -->
<script lang="ts">
  import { type Snippet, tick, untrack } from "svelte";

  /** How many are drawn beyond each edge. */
  const SPARE = 3;

  interface Props {
    label: string;
    count: number;
    /** Each item's height, or its width in a list that runs across. */
    size: number;
    across?: boolean;
    /** The item that has, or would get, the focus. */
    active: number;
    /** One button, with the `tabindex` that it is given. */
    item: Snippet<[index: number, tabindex: number]>;
    onsight?: (first: number, last: number) => void;
  }
  let { label, count, size, across = false, active = $bindable(), item, onsight }: Props = $props();
  let pane = $state<HTMLElement>();
  let width = $state(0);
  let height = $state(0);
  let scrolled = $state(0);

  const room = $derived(across ? width : height);
  const first = $derived(Math.max(0, Math.floor(scrolled / size) - SPARE));
  const last = $derived(Math.min(count - 1, Math.floor((scrolled + room) / size) + SPARE));
  const current = $derived(Math.min(active, count - 1));
  // The active one stays when it is scrolled away, or the focus would be lost with it.
  const drawn = $derived.by(() => {
    const near = Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
    return current < 0 || near.includes(current) ? near : [...near, current].sort((a, b) => a - b);
  });

  $effect(() => {
    const sight = [first, last] as const;
    untrack(() => onsight?.(...sight));
  });

  export async function focus() {
    await tick();
    const button = pane?.querySelector<HTMLElement>("[tabindex='0']");
    button?.focus({ preventScroll: true });
    button?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function move(event: KeyboardEvent) {
    const page = Math.max(1, Math.floor(room / size));
    const [back, on] = across ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    const by = new Map([
      [back, -1],
      [on, 1],
      ["PageUp", -page],
      ["PageDown", page],
      ["Home", -count],
      ["End", count],
    ]).get(event.key);
    if (by === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    active = Math.max(0, Math.min(count - 1, current + by));
    void focus();
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  class={["pane", { across }]}
  bind:this={pane}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onscroll={({ currentTarget }) => (scrolled = across ? currentTarget.scrollLeft : currentTarget.scrollTop)}
  onkeydown={move}
>
  <ol aria-label={label} style:--size="{size}px" style:--count={count}>
    {#each drawn as index (index)}
      <li aria-posinset={index + 1} aria-setsize={count} style:--index={index}>
        <!-- eslint-disable-next-line @typescript-eslint/no-confusing-void-expression -- a snippet is not void -->
        {@render item(index, index === current ? 0 : -1)}
      </li>
    {/each}
  </ol>
</div>

<style>
  .pane {
    height: 100%;
    overflow: hidden auto;
  }
  ol {
    position: relative;
    height: calc(var(--count) * var(--size));
  }
  li {
    position: absolute;
    top: calc(var(--index) * var(--size));
    width: 100%;
    height: var(--size);
  }
  .across {
    overflow: auto hidden;
  }
  .across ol {
    width: calc(var(--count) * var(--size));
    height: 100%;
  }
  .across li {
    top: 0;
    left: calc(var(--index) * var(--size));
    width: var(--size);
    height: 100%;
  }
</style>
