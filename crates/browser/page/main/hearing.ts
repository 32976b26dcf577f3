// Knows whether some script listens for each kind of event in `HEARD_BY`.

import { CustomEvent } from "./builtins";
import { listenForGood } from "../lasting";
import { HEARD_BY, IS_HEARD, type Sense } from "../signals";
import { watchHandler, wrap } from "./wrap";

const senses = new Map<string, Sense>();
for (const sense of Object.keys(HEARD_BY) as Sense[]) for (const type of HEARD_BY[sense]) senses.set(type, sense);
const heard = new Set<unknown>();

export function noteHearing(type: string): void {
  heard.add(senses.get(type));
}

export function followHearing(): void {
  listenForGood(IS_HEARD, (event) => {
    if (event instanceof CustomEvent && heard.has(event.detail)) event.preventDefault();
  });
  // Its request goes out when the page is left.
  wrap(window, "fetchLater", (call, args) => {
    heard.add("leaving");
    return call(args);
  });
  const owners: object[] = [window, Document.prototype, HTMLElement.prototype, SVGElement.prototype];
  if ("Navigation" in window) owners.push(Navigation.prototype);
  for (const type of senses.keys()) {
    const note = () => {
      noteHearing(type);
    };
    // Scripts that ran before this one may have added any listener.
    if (document.scripts.length > 0) note();
    for (const owner of owners) watchHandler(owner, `on${type}`, note);
  }
}
