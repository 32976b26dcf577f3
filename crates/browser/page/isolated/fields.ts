// Gets a field ready for real key presses, and reads it back.

import { current } from "./aim";
import { isPartlyDrawn } from "./editors";
import { formOf } from "./facts";
import { handleOf, idOf, register, type Handle } from "./handles";
import { isHeard } from "./hearing";
import { nameOf, tidy } from "./names";
import { boxesAround, piecesOf } from "./parts";
import { isEditor, roleOf, takesText } from "./roles";
import { takesInput } from "./settle";
import { isDrawn } from "./standins";
import { closest, elementAt, focusedElement, holds } from "./tree";
import { checkedState, isReadonly, valueOf } from "./values";

const PICKERS = ["date", "time", "datetime-local", "month", "week", "color", "range"];

export interface Field {
  kind: "line" | "area" | "editor" | "picker" | "slider" | "list" | "boxes" | "segments" | "file" | "other";
  value: string;
  checked: boolean | null;
  readonly: boolean;
  focused: boolean;
  /** Enter in it would submit a form. */
  in_form: boolean;
  multiple: boolean;
  /** A native list whose options are drawn in the page once it is opened. */
  styled_list: boolean;
  /** An editor that draws only the lines near the view, so that `value` is not all of its text. */
  partial: boolean;
  /** A plain field in a frame where no script listens to typing, so that text and keys come to the same. */
  unheard: boolean;
  /** The `type` of an input. */
  input: string;
  /** The boxes or segments. */
  pieces: { id: string; name: string }[];
}

function kindOf({ element, part }: Handle): Field["kind"] {
  if (part === "boxes" || part === "segments") return part;
  if (element instanceof HTMLSelectElement) return "list";
  if (element instanceof HTMLTextAreaElement) return "area";
  if (element instanceof HTMLInputElement) {
    if (PICKERS.includes(element.type)) return "picker";
    return element.type === "file" ? "file" : takesText(element) ? "line" : "other";
  }
  return isEditor(element) ? "editor" : roleOf(element) === "slider" ? "slider" : "other";
}

export function field(id: string): Field | null {
  const handle = handleOf(id);
  if (!handle?.element.isConnected) return null;
  const { element } = handle;
  const kind = kindOf(handle);
  const pieces = kind === "boxes" || kind === "segments" ? piecesOf(handle) : [];
  const shown = handle.texts ? element.textContent : element instanceof HTMLElement ? element.innerText : "";
  return {
    kind,
    value: valueOf(handle, roleOf(element)) ?? tidy(shown, 20_000),
    checked: checkedState(element) ?? null,
    readonly: isReadonly(element),
    focused: [element, ...pieces].some((piece) => holds(piece, focusedElement())),
    in_form: formOf(element) !== null,
    styled_list:
      kind === "list" &&
      getComputedStyle(element).appearance === "base-select" &&
      getComputedStyle(element, "::picker(select)").appearance === "base-select",
    partial: kind === "editor" && isPartlyDrawn(element),
    unheard: (kind === "line" || kind === "area") && !isHeard("typing"),
    multiple: element.hasAttribute("multiple"),
    input: element instanceof HTMLInputElement ? element.type : "",
    pieces: pieces.map((piece) => ({
      id: register("t", { element: piece }, "piece"),
      name: `${nameOf(piece, "textbox")} ${piece.getAttribute("data-type") ?? ""}`.trim(),
    })),
  };
}

/** The field that has the caret. */
export function fieldAtCaret(): string | null {
  const element = focusedElement();
  return element && takesText(element) ? register("t", { element }, "piece") : null;
}

/** The whole code, if this is the first of its boxes. */
export function wholeCode(id: string): string | null {
  const element = handleOf(id)?.element;
  return element && boxesAround(element)[0] === element ? register("e", { element, part: "boxes" }) : null;
}

export function focus(id: string): boolean {
  const element = handleOf(id)?.element;
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return false;
  if (!holds(element, focusedElement())) element.focus({ preventScroll: true });
  return holds(element, focusedElement());
}

/** A plain field of the page itself, if a click would reach it and close nothing. */
export function plainFieldInReach(id: string): HTMLInputElement | HTMLTextAreaElement | undefined {
  const handle = current(id);
  if (!handle || window !== top || !takesInput()) return undefined;
  const { element } = handle;
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return undefined;
  const isPlain = ["line", "area"].includes(kindOf(handle)) && boxesAround(element).length === 0;
  const { x, y, width, height } = element.getBoundingClientRect();
  const isReached = elementAt({ x: x + width / 2, y: y + height / 2 }) === element;
  return isPlain && isReached && !document.querySelector(":popover-open") ? element : undefined;
}

/** Puts the caret in a plain field with no click, if a click would do nothing else that could be told. */
function focusUnheard(id: string): boolean {
  return !isHeard("typing", "hover", "press") && plainFieldInReach(id) !== undefined && focus(id);
}

/** What typing needs to know first. The field is read as the focus has left it. */
export function approachField(id: string): { focused: boolean; code: string | null; field: Field | null } {
  return { focused: focusUnheard(id), code: wholeCode(id), field: field(id) };
}

export interface Gauge {
  now: number | null;
  min: number | null;
  max: number | null;
  upright: boolean;
  text: string;
}

/** What a slider, or a segment of a date, says of itself. */
export function gauge(id: string): Gauge {
  const element = handleOf(id)?.element;
  const read = (name: string, native: "value" | "min" | "max") => {
    const said = element instanceof HTMLInputElement ? element[native] : element?.getAttribute(name);
    const value = parseFloat(said ?? "");
    return Number.isFinite(value) ? value : null;
  };
  return {
    ...{ now: read("aria-valuenow", "value"), min: read("aria-valuemin", "min"), max: read("aria-valuemax", "max") },
    upright: element?.ariaOrientation === "vertical",
    text: tidy(element?.textContent.replace(/\p{Cf}/gu, "")),
  };
}

/** A cell outlives its text, which an edit replaces. */
export function cellAround(id: string): string | null {
  const element = closest(handleOf(id)?.element, "td, th, [role=gridcell], [role=cell]");
  return element ? register("t", { element }, "piece") : null;
}

/** The field or drop-down that a cell holds while it is being edited. */
export function editorInCell(id: string): string | null {
  const cell = handleOf(id)?.element;
  if (!cell) return null;
  const inside = cell.querySelectorAll("input, textarea, select, [role=combobox], [contenteditable]");
  // A spreadsheet lays one editor over whichever cell is being edited.
  const focused = focusedElement();
  const { x, y, width, height } = cell.getBoundingClientRect();
  const over = focused && focused === elementAt({ x: x + width / 2, y: y + height / 2 }) ? [focused] : [];
  const element = [...inside, ...over].find((at) => isDrawn(at) && (takesText(at) || roleOf(at) === "combobox"));
  return element ? (idOf(element) ?? register("t", { element }, "piece")) : null;
}
