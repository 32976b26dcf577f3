<!-- A box over the whole window. It takes the focus, and gives it back when it goes. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    width: number;
    onclose: () => void;
    children: Snippet;
  }
  const { label, width, onclose, children }: Props = $props();

  function open(dialog: HTMLDialogElement) {
    const before = document.activeElement;
    dialog.showModal();
    return () => {
      dialog.close();
      if (before instanceof HTMLElement) before.focus();
    };
  }

  function outside(event: MouseEvent) {
    if (event.target === event.currentTarget) onclose();
  }
</script>

<dialog aria-label={label} style:width="{width}px" {@attach open} oncancel={onclose} onmousedown={outside}>
  <div class="stack">{@render children()}</div>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 32px);
    max-height: calc(100vh - 32px);
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: #0000004d;
  }
  .stack {
    padding: 16px 20px 18px;
  }
</style>
