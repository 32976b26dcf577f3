<script lang="ts">
  import type { Offer } from "../../protocol";
  import { onMac } from "../../platform";
  import { send, sentence } from "../../transport";
  import type { Live } from "../live.svelte";
  import { RowKeys, type Row } from "./rows";

  interface Props {
    live: Live;
    menu: Extract<Offer, { kind: "menu" }>;
    oncopy: (text: string) => unknown;
    onclose: () => void;
  }
  interface Item extends Row {
    /** With Control, or Command on macOS. */
    letter?: string;
    run: () => unknown;
  }
  const { live, menu, oncopy, onclose }: Props = $props();
  const id = $props.id();
  const keys = new RowKeys();
  let active = $state(-1);

  function chord(label: string, letter: string, disabled = false): Item {
    const modifiers = { alt: false, shift: false, control: !onMac(), meta: onMac() };
    const stroke = { key: letter.toLowerCase(), code: `Key${letter}`, modifiers };
    const run = () => {
      live.input.push({ kind: "key_down", ...stroke });
      live.input.push({ kind: "key_up", ...stroke });
    };
    return { label, letter, disabled, run };
  }

  function addressed(what: string, address: string | null): Item[] {
    if (address === null) return [];
    const open = () => send({ command: "new_tab", address });
    return [
      { label: `Open ${what} in a new tab`, disabled: !/^https?:/.test(address), run: open },
      { label: `Copy ${what} address`, run: () => oncopy(address) },
    ];
  }

  function going(label: string, kind: "back" | "forward" | "reload", possible = true): Item {
    return { label, disabled: !possible, run: () => live.deliver({ kind }) };
  }

  async function paste() {
    const text = await navigator.clipboard.readText();
    if (text !== "") live.input.push({ kind: "paste", text });
  }

  const sections = $derived.by((): Item[][] => {
    const { link, image, editable } = menu;
    const words = menu.selection.replace(/\s+/g, " ").trim();
    const [none, all] = [menu.selection === "", chord("Select all", "A")];
    const address = live.tab?.url ?? "";
    const verb = /^https?:\/\/\S+$/.test(words) ? "Go to" : "Search for";
    const search = {
      label: `${verb} “${words.length > 28 ? `${words.slice(0, 28)}…` : words}”`,
      run: () => send({ command: "new_tab", address: words }),
    };
    const editing = [chord("Cut", "X", none), chord("Copy", "C", none), { label: "Paste", letter: "V", run: paste }];
    const own = [
      addressed("link", link),
      addressed("image", image),
      editable ? [chord("Undo", "Z"), ...editing, all] : words === "" ? [] : [chord("Copy", "C")],
      words === "" ? [] : [search],
    ].filter((section) => section.length > 0);
    if (own.length > 0) return own;
    const [back, forward] = [live.tab?.can_go_back === true, live.tab?.can_go_forward === true];
    return [
      [going("Back", "back", back), going("Forward", "forward", forward), going("Reload", "reload")],
      [all, { label: "Copy page address", run: () => oncopy(address) }],
    ];
  });
  const items = $derived(sections.flat());

  async function take(item: Item | undefined) {
    if (!item || item.disabled) return;
    onclose();
    try {
      await item.run();
    } catch (error) {
      live.refusal = sentence(error);
    }
  }

  function key(event: KeyboardEvent) {
    event.preventDefault();
    if (event.key === "Enter" || (event.key === " " && !keys.searching(event))) void take(items[active]);
    else active = keys.follow(event, items, active);
  }
</script>

<div
  class="rows"
  role="menu"
  tabindex="0"
  data-first
  aria-label="Page menu"
  aria-activedescendant={items[active] && `${id}-${active}`}
  onkeydown={key}
  onmouseleave={() => (active = -1)}
>
  {#each sections as section, nth (nth)}
    {#if nth > 0}<hr />{/if}
    {#each section as item (item.label)}
      {const at = $derived(items.indexOf(item))}
      <button
        id="{id}-{at}"
        class={["line", { active: at === active }]}
        role="menuitem"
        tabindex="-1"
        aria-disabled={item.disabled}
        onmousemove={() => (active = item.disabled ? -1 : at)}
        onmousedown={(event) => {
          event.preventDefault();
        }}
        onclick={() => take(item)}
      >
        <span class="grow clip">{item.label}</span>
        {#if item.letter}<span class="meta">{onMac() ? "⌘" : "Ctrl+"}{item.letter}</span>{/if}
      </button>
    {/each}
  {/each}
</div>

<style>
  button {
    width: 100%;
    min-width: 190px;
  }
  hr {
    margin: 4px -4px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
