<!-- Lies over the live tab while an element is picked, so that the page gets no click. It can still be scrolled. -->
<script lang="ts">
  import type { Live } from "../../live/live.svelte";
  import { modifiers } from "../../live/input";
  import Outline from "../../Outline.svelte";
  import { picker } from "./picker.svelte";

  /** In milliseconds, until the page has come to rest. */
  const AFTER_SCROLLING = 200;
  const { live }: { live: Live } = $props();
  let resting: number | undefined;

  type OnCover<Kind> = Kind & { currentTarget: HTMLElement };
  function share({ currentTarget, clientX, clientY }: OnCover<MouseEvent>) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  }

  function wheel(event: OnCover<WheelEvent>) {
    event.preventDefault();
    const [at, box] = [share(event), event.currentTarget.getBoundingClientRect()];
    const { width, height } = picker.elements?.[0]?.mark.viewport ?? box;
    const unit = [1, 40, height][event.deltaMode] ?? 1;
    const by = { x: event.deltaX * unit, y: event.deltaY * unit };
    live.input.push({ kind: "wheel", at: { x: at.x * width, y: at.y * height }, by, modifiers: modifiers(event) });
    picker.active = undefined;
    clearTimeout(resting);
    resting = window.setTimeout(() => void picker.hover(at).then(() => picker.list()), AFTER_SCROLLING);
  }
</script>

{#if picker.aim}
  <!-- The list in the editor is the keyboard's way, and keeps the focus. -->
  <div
    class="pointing"
    role="presentation"
    onmousemove={(event) => picker.hover(share(event))}
    onmouseleave={() => picker.hover(undefined)}
    onmousedown={(event) => {
      event.preventDefault();
    }}
    onclick={(event) => picker.take(share(event))}
    onwheel={wheel}
  >
    {#if picker.active && !picker.active.out_of_sight}<Outline mark={picker.active.mark} />{/if}
  </div>
{/if}

<style>
  .pointing {
    position: absolute;
    inset: 0;
    overflow: hidden;
    box-shadow: inset 0 0 0 2px var(--accent);
    cursor: crosshair;
  }
</style>
