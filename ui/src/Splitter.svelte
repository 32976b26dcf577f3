<!-- The sidebar's edge, which a drag or the arrow keys move. -->
<script lang="ts">
  import { sidebar } from "./sidebar.svelte";

  const STEP = 24;
  let dragging = $state(false);

  function press(event: MouseEvent) {
    event.preventDefault();
    dragging = event.button === 0;
  }

  function drag(event: MouseEvent) {
    if (dragging) sidebar.choose(innerWidth - event.clientX);
  }

  function key(event: KeyboardEvent) {
    const { width, least, most } = sidebar;
    const widths = { ArrowLeft: width + STEP, ArrowRight: width - STEP, Home: least, End: most, Enter: undefined };
    if (!Object.hasOwn(widths, event.key)) return;
    event.preventDefault();
    sidebar.choose(widths[event.key as keyof typeof widths]);
  }
</script>

<svelte:window onmousemove={drag} onmouseup={() => (dragging = false)} />

<!-- A separator that can be moved is a control, which the linter does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={["splitter", { dragging }]}
  role="separator"
  tabindex="0"
  aria-label="Sidebar width"
  aria-orientation="vertical"
  aria-valuenow={sidebar.width}
  aria-valuemin={sidebar.least}
  aria-valuemax={sidebar.most}
  onmousedown={press}
  ondblclick={() => {
    sidebar.choose();
  }}
  onkeydown={key}
></div>

<style>
  .splitter {
    position: absolute;
    z-index: 2;
    inset: 0 auto 0 -1px;
    width: 6px;
    outline: 0;
    cursor: col-resize;
  }
  .splitter:is(:hover, :focus-visible, .dragging) {
    box-shadow: inset 3px 0 var(--accent);
  }
</style>
