<script lang="ts">
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Plus from "@lucide/svelte/icons/plus";
  import { tick } from "svelte";
  import { focusPicture, partInFocus } from "../parts";
  import type { TabId } from "../protocol";
  import TabButton from "./TabButton.svelte";
  import type { Tabs } from "./tabs.svelte";

  const { tabs, onshortcuts }: { tabs: Tabs; onshortcuts: () => void } = $props();
  let list: HTMLElement;
  let held: TabId | undefined;
  let moving = false;

  function press(event: MouseEvent, id: TabId, page: number) {
    // Also keeps a middle click from pasting.
    event.preventDefault();
    if (event.button !== 0) return;
    if (event.type === "mousedown") {
      held = id;
      if (partInFocus() !== "sidebar") focusPicture();
    }
    void tabs.show(id, page);
  }

  // The held tab passes each neighbour when the pointer crosses that one's middle.
  async function drag({ clientX, buttons }: MouseEvent) {
    if (buttons !== 1) held = undefined;
    if (held === undefined || moving) return;
    const from = tabs.strip.tabs.findIndex(({ id }) => id === held);
    const others = [...list.children].filter((_, place) => place !== from).map((it) => it.getBoundingClientRect());
    const to = others.filter(({ left, width }) => left + width / 2 < clientX).length;
    if (from < 0 || to === from) return;
    moving = true;
    await tabs.move(held, to);
    await tick();
    moving = false;
  }

  async function key(event: KeyboardEvent) {
    const by = event.key === "ArrowLeft" ? -1 : 1;
    if (["ArrowLeft", "ArrowRight"].includes(event.key)) await (event.shiftKey ? tabs.shift(by) : tabs.step(by));
    else if (["Home", "End"].includes(event.key)) await tabs.showAt(event.key === "Home" ? 0 : -1);
    else if (event.key === "Delete") await tabs.close();
    else return;
    await tick();
    if (tabs.closing === undefined) list.querySelector<HTMLElement>("[aria-current=true]")?.focus();
  }
</script>

<svelte:window onmousemove={drag} onmouseup={() => (held = undefined)} />

<nav aria-label="Tabs">
  <ul bind:this={list} onwheel={(event) => (list.scrollLeft += event.deltaY)}>
    {#each tabs.strip.tabs as tab (tab.id)}
      <li class={{ group: tab.pages.length > 1 }} style:--pages={tab.pages.length}>
        {#each tab.pages as page, index (index)}
          <TabButton
            {page}
            front={page.current && tab.id === tabs.strip.front}
            activity={page.current ? tabs.activity(tab) : undefined}
            onshow={(event: MouseEvent) => {
              press(event, tab.id, index);
            }}
            onclose={() => void tabs.close(tab.id, index)}
            onkeydown={(event: KeyboardEvent) => void key(event)}
          />
        {/each}
      </li>
    {/each}
  </ul>
  <button class="icon-button" aria-label="Open a new tab" title="New tab" onclick={() => tabs.add()}>
    <Plus size={16} />
  </button>
  <span class="grow"></span>
  <button class="icon-button" aria-label="Keyboard shortcuts" title="Keyboard shortcuts (F1)" onclick={onshortcuts}>
    <Keyboard size={16} />
  </button>
</nav>

<style>
  nav,
  ul,
  li {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  nav {
    height: var(--top-bar);
    padding: 0 8px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  ul {
    height: 100%;
    overflow: auto hidden;
    scrollbar-width: none;
  }
  ul::-webkit-scrollbar {
    display: none;
  }
  li {
    width: calc(var(--pages) * 196px);
    min-width: calc(var(--pages) * 84px);
  }
  /* A page and its pop-ups, which share one conversation. */
  .group {
    gap: 1px;
    padding: 2px;
    border-radius: 9px;
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--edge);
  }
  .icon-button {
    width: 28px;
    height: 28px;
  }
</style>
