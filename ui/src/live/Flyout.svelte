<!-- A toolbar button with a panel under it. Escape, a click elsewhere or tabbing out closes it. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    open: boolean;
    icon: Snippet;
    children: Snippet;
  }
  let { label, open = $bindable(), icon, children }: Props = $props();
  let whole: HTMLElement;
  let button: HTMLElement;

  function leave({ target }: Event) {
    if (open && target instanceof Node && !whole.contains(target)) open = false;
  }

  function key(event: KeyboardEvent) {
    if (!open || event.key !== "Escape") return;
    event.stopPropagation();
    open = false;
    button.focus();
  }

  function enter(panel: HTMLElement) {
    (panel.querySelector<HTMLElement>("button:enabled") ?? panel).focus();
  }
</script>

<svelte:window onmousedowncapture={leave} onfocusin={leave} onkeydowncapture={key} />

<div class="flyout" bind:this={whole}>
  <button
    class="icon-button"
    aria-label={label}
    title={label}
    aria-haspopup="dialog"
    aria-expanded={open}
    bind:this={button}
    onclick={() => (open = !open)}
  >
    {@render icon()}
  </button>
  {#if open}
    <div class="panel" role="dialog" aria-label={label} tabindex="-1" {@attach enter}>{@render children()}</div>
  {/if}
</div>

<style>
  .flyout {
    position: relative;
    display: flex;
    flex: none;
  }
  button {
    position: relative;
  }
  button[aria-expanded="true"] {
    background: var(--hover);
    color: var(--ink);
  }
  .panel {
    position: absolute;
    top: 36px;
    right: 0;
    z-index: 5;
    width: 310px;
    padding: 6px;
    border: 1px solid var(--line);
    border-radius: 10px;
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
