<!-- A text of the draft. It goes in on Enter, on leaving, or before anything else is done to the draft. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { getDraft } from "./draft.svelte";

  interface Props {
    label: string;
    value: string;
    onchange: (text: string) => Promise<unknown>;
    placeholder?: string;
    /** The label is only spoken. */
    bare?: boolean;
    lines?: boolean;
    /** Stands after the box. */
    children?: Snippet;
  }
  const { label, value, onchange, placeholder, bare = false, lines = false, children }: Props = $props();
  const draft = getDraft();
  const id = $props.id();
  let typed = $state<string>();
  let isPressing = false;
  const shown = $derived(typed ?? value);

  function commit() {
    if (draft.pending !== commit || typed === undefined) return;
    const text = typed;
    draft.pending = undefined;
    void onchange(text).then(() => {
      if (draft.pending !== commit) typed = undefined;
    });
  }

  // A change can move the button that is being pressed from under the pointer, so it waits for the release.
  function leave() {
    if (!isPressing) commit();
  }

  function release() {
    isPressing = false;
    if (document.activeElement?.id !== id) commit();
  }

  function input({ currentTarget }: { currentTarget: { value: string } }) {
    if (draft.pending !== commit) draft.pending?.();
    [typed, draft.pending] = [currentTarget.value, commit];
  }

  function key(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) commit();
    if (event.key !== "Escape" || draft.pending !== commit) return;
    event.stopPropagation();
    [typed, draft.pending] = [undefined, undefined];
  }

  const box = $derived({ id, placeholder, "aria-label": bare ? label : undefined, spellcheck: false });
</script>

<svelte:window onmousedowncapture={() => (isPressing = true)} onmouseupcapture={release} onkeydowncapture={release} />

<div class="field grow">
  {#if !bare}<span><label for={id}>{label}</label></span>{/if}
  <div class="row">
    {#if lines || value.includes("\n")}
      {const rows = $derived(Math.min(shown.split("\n").length, 8))}
      <textarea {...box} {rows} value={shown} oninput={input} onblur={leave} onkeydown={key}></textarea>
    {:else}
      <input {...box} value={shown} oninput={input} onblur={leave} onkeydown={key} />
    {/if}
    {@render children?.()}
  </div>
</div>

<style>
  .row {
    gap: 6px;
  }
</style>
