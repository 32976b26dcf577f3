// Adding, moving, wrapping and deleting steps. Each leaves the selection, and the keyboard, where the steps went.
import { tick } from "svelte";
import type { Draft } from "./draft.svelte";
import { list, passComments, type Path, type Value, type WorkflowFile } from "./file";
import { inner, long, nextSlot, single, type Slot, type Span } from "./steps";
import { KIND } from "./wording";

export type Block = "if" | "for_each" | "repeat";

/** To `css` in the selected step, or else to its line. */
export async function focusSelected(css?: string) {
  await tick();
  const first = (css: string) => document.querySelector<HTMLElement>(`.workflow-editor ${css}`);
  const wanted = css === undefined ? null : first(`.selected ${css}:enabled`);
  (wanted ?? first(".selected > .line") ?? first(".add"))?.focus();
}

/** The line of a step, or the "Add a step" of a list. */
export function lineAt(path: Path): HTMLElement | null {
  return document.querySelector(`.workflow-editor [data-path="${path.join(".")}"]`);
}

export function allLines(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(".workflow-editor [data-path]")];
}

/** Up and Down go from line to line. */
export function stroll(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const [lines, by] = [allLines(), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
  if (by === undefined) return;
  event.preventDefault();
  lines[lines.indexOf(event.currentTarget) + by]?.focus();
}

async function arrange(
  draft: Draft,
  focus: string | undefined,
  change: (file: WorkflowFile, span: Span) => Span | undefined,
) {
  await draft.edit((file) => {
    if (draft.selected) draft.selected = change(file, draft.selected);
  });
  await focusSelected(focus);
}

export async function add(draft: Draft, slot: Slot, step: Value) {
  await draft.edit((file) => {
    file.splice(slot.list, slot.index, 0, step);
    [draft.selected, draft.fresh] = [{ ...slot, count: 1 }, true];
  });
  await focusSelected(".form :is(input, select.first)");
}

function moved(file: WorkflowFile, span: Span, to: Slot | undefined): Span {
  return to ? { ...single(file.move(span.list, span.index, span.count, to.list, to.index)), count: span.count } : span;
}

export function moveTo(draft: Draft, slot: Slot) {
  return arrange(draft, undefined, (file, span) => moved(file, span, slot));
}

/** See `nextSlot`. */
export function shift(draft: Draft, by: 1 | -1, over: boolean, focus?: string) {
  return arrange(draft, focus, (file, span) => moved(file, span, nextSlot(file, span, by, over)));
}

export function duplicate(draft: Draft) {
  return arrange(draft, undefined, (file, { list, index, count }) => {
    const copies = Array.from({ length: count }, (_, nth) => file.copy([...list, index + nth]) ?? "");
    file.splice(list, index + count, 0, ...copies);
    return { list, index: index + count, count };
  });
}

export async function remove(draft: Draft) {
  let next: Path = [];
  await draft.edit((file) => {
    if (!draft.selected) return;
    const { list: from, index, count } = draft.selected;
    file.splice(from, index, count);
    const left = list(file.at(from)).length - count;
    [next, draft.selected] = [left > 0 ? [...from, Math.min(index, left - 1)] : from, undefined];
    draft.notice = count > 1 ? `${count} steps were deleted.` : "The step was deleted.";
  });
  await tick();
  lineAt(next)?.focus();
}

export function wrap(draft: Draft, block: Block) {
  return arrange(draft, block === "for_each" ? ".target input" : ".form input", (file, { list, index, count }) => {
    const steps = file.splice(list, index, count, KIND[block].blank);
    file.splice([...list, index, { if: "then", for_each: "steps", repeat: "repeat" }[block]], 0, 0, ...steps);
    draft.fresh = true;
    return { list, index, count: 1 };
  });
}

/** Puts the steps inside a block in its place. */
export function unwrap(draft: Draft) {
  return arrange(draft, undefined, (file, { list: from, index }) => {
    const path = [...from, index];
    const lists = inner(long(file.at(path))).map((part) => [...path, ...part]);
    const steps = lists.flatMap((inside) => file.splice(inside, 0, list(file.at(inside)).length));
    const [[block], [first]] = [file.splice(from, index, 1, ...steps), steps];
    if (block && first) {
      block.commentBefore = [block.commentBefore, first.commentBefore].filter(Boolean).join("\n") || undefined;
      passComments(block, first);
    }
    return first && { list: from, index, count: steps.length };
  });
}
