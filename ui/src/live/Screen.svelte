<!-- The picture of the page, and the user's mouse and keys on their way to it. -->
<script lang="ts">
  import { onMount } from "svelte";
  import Outline from "../Outline.svelte";
  import type { MouseButton, Point, Size } from "../protocol";
  import type { Highlight } from "../run/run.svelte";
  import { sentence } from "../transport";
  import { drawFrames } from "./frames";
  import { modifiers, pageKey } from "./input";
  import type { Live } from "./live.svelte";
  import Natives from "./natives/Natives.svelte";

  const BUTTONS: MouseButton[] = ["left", "middle", "right"];
  /** Milliseconds. */
  const FOR_THE_RESULT = 50;
  /** `working` while a run has the pointer: a passing mouse would close its menus and spoil its drags. */
  const { live, highlights, working }: { live: Live; highlights: Highlight[]; working: boolean } = $props();

  let canvas: HTMLCanvasElement;
  let keyboard: HTMLTextAreaElement;
  let [width, height] = $state([0, 0]);
  let shown = $state<Size>({ width: 0, height: 0 });
  /** The picture has a pixel for each of the screen's, whatever the zoom. */
  let pixels = $state<Size>({ width: 0, height: 0 });
  let scale = $state(devicePixelRatio);
  let held: MouseButton | null = null;
  let composing = false;
  let givingUp: ReturnType<typeof setTimeout> | undefined;
  /** An input method shows its candidates at the hidden field, so that goes where the user last pressed. */
  let pressed = $state<Point>({ x: 0, y: 0 });

  const ready = $derived(live.home !== undefined && !live.opening.busy && !live.tab?.problem);
  // Once the page has been laid out at another size, a mark would point at the wrong place.
  const fitting = $derived(highlights.filter(({ mark }) => Math.abs(mark.viewport.width - shown.width) < 2));

  onMount(() => {
    const end = new AbortController();
    drawFrames(canvas, end.signal, (viewport) => {
      shown.width = viewport.width;
      shown.height = viewport.height;
      pixels.width = canvas.width;
      pixels.height = canvas.height;
    }).catch((error: unknown) => (live.refusal = sentence(error)));
    return () => {
      end.abort();
    };
  });

  // Sent before the tab opens too, so that its first page is laid out at the right size.
  $effect(() => {
    if (width > 0 && height > 0) live.input.push({ kind: "resize", size: { width, height }, scale });
  });

  function at(event: MouseEvent): Point {
    const box = canvas.getBoundingClientRect();
    const zoom = box.width / shown.width || 1;
    return { x: (event.clientX - box.left) / zoom, y: (event.clientY - box.top) / zoom };
  }

  function takeKeys() {
    keyboard.focus({ preventScroll: true });
  }

  function press(event: MouseEvent) {
    event.preventDefault();
    takeKeys();
    pressed = { x: event.offsetX, y: event.offsetY };
    held = BUTTONS[event.button] ?? null;
    if (held) live.input.push({ kind: "mouse_down", button: held, ...click(event) });
    else if (event.button <= 4) live.input.push({ kind: event.button === 3 ? "back" : "forward" });
  }

  function release(event: MouseEvent) {
    if (held) live.input.push({ kind: "mouse_up", button: held, ...click(event) });
    held = null;
  }

  function click(event: MouseEvent) {
    return { at: at(event), clicks: Math.min(Math.max(event.detail, 1), 3), modifiers: modifiers(event) };
  }

  // Heard on the window, so that a drag goes on outside the picture.
  function move(event: MouseEvent) {
    if (!ready || (!held && (working || event.target !== canvas))) return;
    live.input.push({ kind: "mouse_move", at: at(event), button: held, modifiers: modifiers(event) });
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const unit = [1, 40, height][event.deltaMode] ?? 1;
    const by = { x: event.deltaX * unit, y: event.deltaY * unit };
    live.input.push({ kind: "wheel", at: at(event), by, modifiers: modifiers(event) });
  }

  function stroke(event: KeyboardEvent) {
    const key = pageKey(event);
    if (key === undefined) return;
    event.preventDefault();
    if (event.type === "keydown") giveUp();
    const kind = event.type === "keydown" ? "key_down" : "key_up";
    live.input.push({ kind, key, code: event.code, modifiers: modifiers(event) });
  }

  function text(event: Event) {
    if ((event instanceof InputEvent && event.isComposing) || keyboard.value === "") return;
    live.input.push({ kind: "text", text: keyboard.value });
    keyboard.value = "";
    composing = false;
  }

  function compose(event: CompositionEvent) {
    if (event.data === "") return;
    clearTimeout(givingUp);
    live.input.push({ kind: "compose", text: event.data });
    composing = true;
  }

  function endComposing(event: CompositionEvent) {
    if (event.data !== "") text(event);
    // GTK ends with nothing even when its result is about to follow.
    else givingUp = setTimeout(giveUp, FOR_THE_RESULT);
  }

  function giveUp() {
    if (composing) live.input.push({ kind: "compose", text: "" });
    composing = false;
  }

  function paste(event: ClipboardEvent) {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (text) live.input.push({ kind: "paste", text });
  }
</script>

<svelte:window onmousemove={move} onmouseup={release} bind:devicePixelRatio={scale} />

<div
  class="screen"
  role="presentation"
  bind:clientWidth={width}
  bind:clientHeight={height}
  oncontextmenu={(event) => {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
  }}
>
  <div class="picture" style:width="{pixels.width / scale}px" style:height="{pixels.height / scale}px">
    <canvas bind:this={canvas} style:cursor={live.tab?.natives.cursor} onmousedown={press} onwheel={wheel}></canvas>
    {#each fitting as highlight, index (index)}<Outline {...highlight} />{/each}
  </div>
  <Natives {live} viewport={shown} onleave={takeKeys} />
  <!-- A real text field, because only one of those receives pasted and composed text. -->
  <textarea
    bind:this={keyboard}
    aria-label="The live tab. F6 leaves it."
    spellcheck="false"
    onkeydown={stroke}
    onkeyup={stroke}
    oninput={text}
    onpaste={paste}
    oncompositionupdate={compose}
    oncompositionend={endComposing}
    style:left="{Math.min(pressed.x, width - 2)}px"
    style:top="{Math.min(pressed.y, height - 2)}px"></textarea>
</div>

<style>
  .screen {
    position: absolute;
    inset: 0;
    overflow: hidden;
  }
  .picture {
    position: relative;
  }
  canvas {
    display: block;
    width: 100%;
    height: 100%;
  }
  textarea {
    position: absolute;
    width: 1px;
    height: 1px;
    padding: 0;
    opacity: 0;
    caret-color: transparent;
    pointer-events: none;
  }
  .screen:focus-within::after {
    content: "";
    position: absolute;
    inset: 0 0 auto;
    height: 2px;
    background: var(--accent);
  }
</style>
