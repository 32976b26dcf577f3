// Whether any script in this frame could tell a shortcut from the long way: text from keys, the focus from a
// click, or a press from a hover and a press. A page that hides its listeners only gets the shortcut.

import { HEARD_BY, IS_HEARD, type Sense } from "../signals";
import { allRoots } from "./tree";

export function isHeard(...senses: Sense[]): boolean {
  if (senses.some((detail) => !dispatchEvent(new CustomEvent(IS_HEARD, { detail, cancelable: true })))) return true;
  const inMarkup = senses.flatMap((sense) => HEARD_BY[sense].map((type) => `[on${type}]`)).join();
  return allRoots().some((root) => root.querySelector(inMarkup));
}

/** A script need not listen in order to tell: it can look, on a timer or in every frame. */
export function hasScript(): boolean {
  return document.querySelector("script, [onload]") !== null;
}
