// Fields that are not one element: a code with a box for each digit, a date in segments, an editor's title and body.

import type { Handle } from "./handles";
import { ariaRole } from "./roles";

const FEWEST_BOXES = 4;

function isBox(element: Element): element is HTMLInputElement {
  if (!(element instanceof HTMLInputElement) || !["text", "tel", "number", "password"].includes(element.type)) {
    return false;
  }
  const { width, height } = element.getBoundingClientRect();
  const digits = element.inputMode === "numeric" || element.autocomplete === "one-time-code";
  return width > 0 && (element.maxLength === 1 || (digits && width <= height * 1.3));
}

/** The boxes of the code that the element is one box of. */
export function boxesAround(element: Element): HTMLInputElement[] {
  if (!isBox(element)) return [];
  let boxes: HTMLInputElement[] = [];
  for (let at = element.parentElement, level = 0; at && level < 4; at = at.parentElement, level++) {
    const inputs = [...at.querySelectorAll("input:not([type=hidden])")];
    const found = inputs.filter(isBox);
    if (boxes.length < FEWEST_BOXES) boxes = found;
    if (found.length < inputs.length || boxes.length >= FEWEST_BOXES) break;
  }
  return boxes.length >= FEWEST_BOXES ? boxes : [];
}

/** The segments of a scripted date or time field. */
export function segmentsIn(element: Element): HTMLElement[] {
  if (ariaRole(element) !== "group" || element.querySelector("[role=group] [role=group]:not(:scope)")) return [];
  const segments = [...element.querySelectorAll<HTMLElement>("[role=spinbutton]:not(input)")];
  return segments.length >= 2 ? segments : [];
}

/** The heading that serves as the title, in an editor that holds both a title and a body. */
export function titleIn(editor: Element): Element | undefined {
  const first = editor.firstElementChild;
  return first?.localName === "h1" && first.nextElementSibling ? first : undefined;
}

/** The elements that draw a handle. */
export function piecesOf({ element, part }: Handle): Element[] {
  switch (part) {
    case "title":
      return [...element.children].slice(0, 1);
    case "body":
      return [...element.children].slice(1);
    case "boxes":
      return boxesAround(element);
    case "segments":
      return segmentsIn(element);
    case undefined:
      return [element];
  }
}
