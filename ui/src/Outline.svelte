<!-- Marks an element over a picture of its page. The parent is that picture's box. -->
<script lang="ts">
  import type { Mark } from "./protocol";

  const { mark, waiting = false, label }: { mark: Mark; waiting?: boolean; label?: string } = $props();
  const across = (pixels: number) => `${(100 * pixels) / mark.viewport.width}%`;
  const down = (pixels: number) => `${(100 * pixels) / mark.viewport.height}%`;
</script>

<span
  class={["outline", { amber: waiting }]}
  style:left={across(mark.rect.x)}
  style:top={down(mark.rect.y)}
  style:width={across(mark.rect.width)}
  style:height={down(mark.rect.height)}
>
  {#if label}<b>{label}</b>{/if}
</span>

<style>
  /* Fixed colours: it lies over a web page, whatever the window's theme. */
  .outline {
    --colour: #3560e4;
    position: absolute;
    border-radius: 4px;
    box-shadow:
      0 0 0 2px #fff,
      0 0 0 4px var(--colour),
      0 0 0 8px #3560e433;
    pointer-events: none;
  }
  .amber {
    --colour: #d97f06;
    box-shadow:
      0 0 0 2px #fff,
      0 0 0 4px var(--colour),
      0 0 0 8px #d97f0640;
  }
  b {
    position: absolute;
    top: -12px;
    left: -14px;
    min-width: 18px;
    border-radius: 9px;
    background: var(--colour);
    color: #fff;
    font-size: 11px;
    line-height: 18px;
    text-align: center;
  }
</style>
