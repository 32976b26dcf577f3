// Tells the isolated world, once, that some script listens for keys, or for the pointer's movement or presses.

import { CustomEvent, dispatch } from "./builtins";
import { HEARD_BY, HEARS, type Sense } from "../signals";
import { watchHandler } from "./wrap";

const senses = new Map<string, Sense>();
for (const sense of ["typing", "hover", "press"] as const) for (const type of HEARD_BY[sense]) senses.set(type, sense);
const told = new Set<Sense>();

export function noteHearing(type: string): void {
  const sense = senses.get(type);
  if (!sense || told.has(sense)) return;
  told.add(sense);
  dispatch(new CustomEvent(HEARS, { detail: sense }));
}

export function followHearing(): void {
  for (const type of senses.keys()) {
    const note = () => {
      noteHearing(type);
    };
    // Scripts that ran before this one may have added any listener.
    if (document.scripts.length > 0) note();
    for (const owner of [window, Document.prototype, HTMLElement.prototype, SVGElement.prototype]) {
      watchHandler(owner, `on${type}`, note);
    }
  }
}
