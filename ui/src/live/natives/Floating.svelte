<!-- A panel under or over a box of the page. A modal one takes the keyboard, and the press that closes it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Rect, Size } from "../../protocol";

  interface Props {
    anchor: Rect;
    viewport: Size;
    modal: boolean;
    ondismiss: () => void;
    children: Snippet;
  }
  const { anchor, viewport, modal, ondismiss, children }: Props = $props();
  const [MARGIN, GAP, TALLEST, SHORTEST] = [6, 2, 440, 120];
  let [width, height, ownWidth, ownHeight] = $state([0, 0, 0, 0]);

  const scale = $derived(width / (viewport.width || 1));
  const above = $derived(anchor.y * scale - GAP);
  const below = $derived((anchor.y + anchor.height) * scale + GAP);
  const tallest = $derived(Math.min(TALLEST, Math.max(above - MARGIN, height - below - MARGIN, SHORTEST)));
  const within = (at: number, length: number, room: number) => Math.max(MARGIN, Math.min(at, room - length - MARGIN));
  const top = $derived(below + ownHeight + MARGIN <= height ? below : above - ownHeight);

  function elsewhere({ target }: Event) {
    if (!(target instanceof Element) || target.closest(".screen .panel")) return;
    if (modal || !target.closest(".screen")) ondismiss();
  }

  function key(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    ondismiss();
  }

  function takeKeys(element: HTMLElement) {
    if (modal) element.querySelector<HTMLElement>("[data-first]")?.focus({ preventScroll: true });
  }
</script>

<svelte:window onmousedown={elsewhere} onfocusin={elsewhere} />

<div
  class={["layer", { modal }]}
  role="presentation"
  bind:clientWidth={width}
  bind:clientHeight={height}
  onmousedown={(event) => {
    if (!modal || event.target === event.currentTarget) event.preventDefault();
  }}
  onkeydown={key}
>
  <div
    class="panel"
    tabindex="-1"
    bind:offsetWidth={ownWidth}
    bind:offsetHeight={ownHeight}
    style:left="{within(anchor.x * scale, ownWidth, width)}px"
    style:top="{within(top, ownHeight, height)}px"
    style:opacity={ownHeight > 0 && width > 0 ? 1 : 0}
    style:--anchor-width="{Math.min(anchor.width * scale, width - 2 * MARGIN)}px"
    style:--tallest="{height > 0 ? tallest : TALLEST}px"
    {@attach takeKeys}
  >
    {@render children()}
  </div>
</div>

<style>
  .layer {
    position: absolute;
    inset: 0;
    z-index: 2;
    pointer-events: none;
  }
  .modal,
  .panel {
    pointer-events: auto;
  }
  .panel {
    position: absolute;
    width: max-content;
    max-width: calc(100% - 12px);
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 8px;
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow);
    -webkit-user-select: none;
    user-select: none;
  }
  /* The rows of a list or a menu. The active one shows where the keyboard is. */
  .panel :global(.rows) {
    min-width: max(var(--anchor-width) - 2px, 120px);
    max-width: max(var(--anchor-width), 420px);
    max-height: var(--tallest);
    padding: 4px;
    overflow: hidden auto;
    outline: none;
  }
  .panel :global(.line) {
    display: flex;
    align-items: center;
    gap: 8px;
    height: 26px;
    padding: 0 8px;
    border-radius: 5px;
    cursor: default;
  }
  .panel :global(.line[aria-disabled="true"]) {
    opacity: 0.45;
  }
  .panel :global(.line.active) {
    background: var(--accent);
    color: #fff;
  }
  .panel :global(.line.active .meta) {
    color: inherit;
  }
</style>
