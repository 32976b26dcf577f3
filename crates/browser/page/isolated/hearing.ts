// Whether any script in this frame could tell a shortcut from the long way: text from keys, the focus from a
// click, or a press from a hover and a press. A page that hides its listeners only gets the shortcut.

import { listenForGood } from "../lasting";
import { HEARD_BY, HEARS, type Sense } from "../signals";
import { allRoots } from "./tree";

const heard = new Set<unknown>();

export function watchHearing(): void {
  listenForGood(HEARS, (event) => event instanceof CustomEvent && heard.add(event.detail));
}

export function isHeard(...senses: Sense[]): boolean {
  if (senses.some((sense) => heard.has(sense))) return true;
  const inMarkup = senses.flatMap((sense) => HEARD_BY[sense].map((type) => `[on${type}]`)).join();
  return allRoots().some((root) => root.querySelector(inMarkup));
}
