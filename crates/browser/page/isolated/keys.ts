// Keeps some of Tiller's own key presses from the page.

import { listenForGood } from "../lasting";
import { takesText } from "./roles";
import { focusedElement } from "./tree";

/**
 * `unheard`: the browser acts on the keys, and the page is not told.
 * `text`: keys go nowhere if the focus has left for something that a space would press.
 */
type KeyMode = "unheard" | "text" | null;

let mode: KeyMode = null;
let expiry = 0;

export function filterKeys(): void {
  const filter = (event: Event) => {
    const focus = mode === "text" && event instanceof KeyboardEvent ? focusedElement() : null;
    const stray = focus !== null && !takesText(focus) && focus.getAttribute("role") !== "spinbutton";
    if (stray) event.preventDefault();
    if (stray || mode === "unheard") event.stopImmediatePropagation();
  };
  for (const type of ["keydown", "keyup", "input", "change"]) listenForGood(type, filter);
}

export function setKeyMode(wanted: KeyMode): void {
  mode = wanted;
  clearTimeout(expiry);
  // The run can be stopped before it has turned this off.
  if (wanted) expiry = setTimeout(() => (mode = null), 5000);
}
