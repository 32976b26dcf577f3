// Notes how things stand when an action begins, so that its own doing can be told from the rest.

import { beginChanges } from "./activity";
import { handleOf } from "./handles";
import { noteUnderWay } from "./restless";
import { noteField, noteRunningAnimations, underWay } from "./settle";

export function begin(id: string | null): void {
  noteRunningAnimations();
  const target = id === null ? undefined : handleOf(id)?.element;
  beginChanges(target);
  noteUnderWay(underWay(target));
  noteField(target);
}
