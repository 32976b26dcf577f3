<!-- A stored screenshot with its element outlined. A click shows it at full size. -->
<script lang="ts">
  import Outline from "../Outline.svelte";
  import type { Mark, RunId } from "../protocol";
  import { ask, sentence } from "../transport";

  interface Props {
    run: RunId;
    name: string;
    label: string;
    mark?: Mark | null;
  }
  const { run, name, label, mark }: Props = $props();
  const image = $derived(ask({ command: "screenshot", run, name }, "image"));
  /** The picture's likely shape, which holds its place until it has loaded. */
  const shape = $derived(mark ? mark.viewport.width / mark.viewport.height : 1.2);
  let large = $state(false);

  function modal(dialog: HTMLDialogElement) {
    dialog.showModal();
  }
</script>

{#await image}
  <div class="picture blank" style:aspect-ratio={shape}></div>
{:then { jpeg_base64 }}
  {#snippet picture()}
    <button class="picture" onclick={() => (large = !large)}>
      <img src="data:image/jpeg;base64,{jpeg_base64}" alt={label} style:aspect-ratio="auto {shape}" />
      {#if mark}<Outline {mark} />{/if}
    </button>
  {/snippet}
  <!-- eslint-disable @typescript-eslint/no-confusing-void-expression -- it takes a snippet for a void function -->
  {@render picture()}
  {#if large}
    <dialog aria-label={label} {@attach modal} onclose={() => (large = false)} onclick={() => (large = false)}>
      {@render picture()}
    </dialog>
  {/if}
{:catch error}
  <p class="meta">{sentence(error)}</p>
{/await}

<style>
  .picture {
    position: relative;
    display: block;
    width: 100%;
    margin: 3px 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 6px;
    cursor: zoom-in;
  }
  .blank {
    background: var(--sunken);
  }
  img {
    display: block;
    width: 100%;
  }
  dialog {
    max-width: none;
    max-height: none;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
  }
  dialog .picture {
    border: 0;
    outline: 0;
    cursor: zoom-out;
  }
  dialog img {
    width: auto;
    max-width: 92vw;
    max-height: 92vh;
  }
</style>
