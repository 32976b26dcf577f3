<script lang="ts">
  import ImageOff from "@lucide/svelte/icons/image-off";
  import Outline from "../Outline.svelte";
  import type { RunId } from "../protocol";
  import { ask } from "../transport";
  import type { Still } from "./frames";

  /** One that is only scrolled past is never fetched. */
  const LINGER_MS = 60;
  const { run, still }: { run: RunId; still?: Still } = $props();
  const name = $derived(still?.name);
  /** Null if it cannot be had. Choosing the step says why. */
  let jpeg = $state<string | null>();

  $effect(() => {
    const wanted = name;
    if (wanted === undefined) return;
    const timer = setTimeout(() => {
      ask({ command: "screenshot", run, name: wanted }, "image").then(
        ({ jpeg_base64 }) => (jpeg = jpeg_base64),
        () => (jpeg = null),
      );
    }, LINGER_MS);
    return () => {
      clearTimeout(timer);
    };
  });
</script>

<span class="thumbnail">
  {#if !still || jpeg === null}
    <ImageOff size={16} class="muted" />
  {:else if jpeg}
    <span class="fitted">
      <img src="data:image/jpeg;base64,{jpeg}" alt="" decoding="async" />
      {#if still.mark}<Outline mark={still.mark} />{/if}
    </span>
  {/if}
</span>

<style>
  .thumbnail {
    display: flex;
    align-items: center;
    justify-content: center;
    height: 76px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 5px;
    background: var(--sunken);
  }
  .fitted {
    position: relative;
  }
  img {
    display: block;
    max-width: 100%;
    max-height: 74px;
  }
  .fitted :global(.outline) {
    border-radius: 1px;
    background: #3560e433;
    box-shadow: 0 0 0 2px #3560e4;
  }
</style>
