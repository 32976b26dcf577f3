// Dragging steps. It goes by the mouse, since the window keeps HTML's drag and drop for files.
import { allLines, moveTo } from "./arrange";
import type { Draft } from "./draft.svelte";
import { list, type Path } from "./file";
import { holds, inner, isOwn, long, single, type Slot, type Span } from "./steps";

/** In pixels. */
const [SLIP, EDGE, SCROLL] = [5, 36, 12];

export const drag = $state<{ span?: Span; over?: Slot }>({});

/** A line's `data-path` is its step's, and that of an "Add a step" is its list's. */
function slotAt(draft: Draft, y: number): Slot | undefined {
  const lines = allLines();
  const line = lines.findLast((line) => line.getBoundingClientRect().top <= y) ?? lines[0];
  if (!line?.dataset.path) return undefined;
  const path = line.dataset.path.split(".").map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  if (typeof path.at(-1) === "string") return { list: path, index: list(draft.file.at(path)).length };
  const [{ top, height }, before] = [line.getBoundingClientRect(), single(path)];
  if (y < top + height / 2) return before;
  const [first] = inner(long(draft.file.at(path)));
  return first ? { list: [...path, ...first], index: 0 } : { list: before.list, index: before.index + 1 };
}

/** For a press on a step's line. It is a drag once the pointer has moved. */
export function press(event: MouseEvent, draft: Draft, path: Path) {
  if (event.button !== 0 || event.shiftKey) return;
  const { selected } = draft;
  const span = selected?.list.length === path.length - 1 && holds(selected, path) ? selected : single(path);
  const pane = document.querySelector(".workflow-editor .scroll");
  const ending = new AbortController();
  let y = event.clientY;

  const aim = () => {
    const slot = slotAt(draft, y);
    drag.over = slot && !isOwn(span, slot) ? slot : undefined;
  };
  const scrolling = setInterval(() => {
    if (!drag.span || !pane) return;
    const { top, bottom } = pane.getBoundingClientRect();
    pane.scrollTop += y < top + EDGE ? -SCROLL : y > bottom - EDGE ? SCROLL : 0;
    aim();
  }, 30);
  const move = (now: MouseEvent) => {
    y = now.clientY;
    if (Math.abs(y - event.clientY) > SLIP) drag.span = span;
    if (drag.span) aim();
  };
  const end = (slot?: Slot) => {
    ending.abort();
    clearInterval(scrolling);
    drag.over = undefined;
    // The click that follows must still see that this was a drag.
    setTimeout(() => (drag.span = undefined));
    if (!slot) return;
    draft.select(span);
    void moveTo(draft, slot);
  };
  const cancel = (key: KeyboardEvent) => {
    if (key.key !== "Escape") return;
    key.stopPropagation();
    end();
  };
  const drop = () => {
    end($state.snapshot(drag.over));
  };
  const options = { signal: ending.signal, capture: true };
  addEventListener("mousemove", move, options);
  addEventListener("mouseup", drop, options);
  addEventListener("keydown", cancel, options);
}
