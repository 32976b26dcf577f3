// The steps of a file as a tree: their kinds, the lists inside them, and the places between them.
import { keys, list, same, text, within, type Data, type Keys, type Path, type WorkflowFile } from "./file";

const KINDS = ["do", "if", "for_each", "repeat", "check", "call", "extract", "set"] as const;
export type Kind = (typeof KINDS)[number];

/** A place in a list of steps, before the step of that index. */
export interface Slot {
  list: Path;
  index: number;
}

/** Steps that follow one another. */
export interface Span extends Slot {
  count: number;
}

export interface Placed {
  path: Path;
  step: Keys;
}

export const TOP: Path = ["steps"];

/** A step in its long form. */
export function long(step: Data | undefined): Keys {
  return typeof step === "object" && step !== null ? keys(step) : { do: text(step) };
}

export function kindOf(step: Keys): Kind | undefined {
  return KINDS.find((kind) => kind in step);
}

/** The lists of steps inside a step, by their paths from it. */
export function inner(step: Keys): Path[] {
  switch (kindOf(step)) {
    case "if":
      return "else" in step ? [["then"], ["else"]] : [["then"]];
    case "for_each":
      return [["steps"]];
    case "repeat":
      return [["repeat"]];
    default:
      return "before" in keys(step.retry) ? [["retry", "before"]] : [];
  }
}

/** Every step, in the file's order. */
export function walk(file: WorkflowFile, from: Path = TOP): Placed[] {
  return list(file.at(from)).flatMap((data, index) => {
    const [path, step] = [[...from, index], long(data)];
    return [{ path, step }, ...inner(step).flatMap((part) => walk(file, [...path, ...part]))];
  });
}

/** The steps that hold a path, from the outside in. A step holds itself. */
export function around(file: WorkflowFile, path: Path): Placed[] {
  return walk(file).filter((step) => within(path, step.path));
}

export function single(path: Path): Span {
  return { list: path.slice(0, -1), index: Number(path.at(-1)), count: 1 };
}

export function holds({ list, index, count }: Span, path: Path): boolean {
  const at = Number(path[list.length]);
  return within(path, list) && at >= index && at < index + count;
}

/** Whether moving the steps there would put them inside themselves, or leave them where they are. */
export function isOwn(span: Span, slot: Slot): boolean {
  if (!same(span.list, slot.list)) return holds(span, slot.list);
  return slot.index >= span.index && slot.index <= span.index + span.count;
}

function slots(file: WorkflowFile, from: Path): Slot[] {
  const steps = list(file.at(from));
  const inside = (index: number) => inner(long(steps[index])).flatMap((part) => slots(file, [...from, index, ...part]));
  return [
    ...steps.flatMap((_, index) => [{ list: from, index }, ...inside(index)]),
    { list: from, index: steps.length },
  ];
}

/** The next place above or below, which may be inside a block or outside one. With `over`, no block is entered. */
export function nextSlot(file: WorkflowFile, span: Span, by: 1 | -1, over = false): Slot | undefined {
  const all = slots(file, TOP);
  const at = all.findIndex(({ list, index }) => index === span.index && same(list, span.list));
  const ahead = by > 0 ? all.slice(at) : all.slice(0, at).reverse();
  return ahead.find((slot) => !isOwn(span, slot) && (!over || within(span.list, slot.list)));
}

/** As a run names it: `3`, or `3.then.1`. */
export function place(path: Path): string {
  const named = path.slice(1).map((key) => (typeof key === "number" ? key + 1 : key === "repeat" ? "steps" : key));
  return named.join(".");
}
