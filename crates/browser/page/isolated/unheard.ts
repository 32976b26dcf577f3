// Types into a plain field in one go, where no script would hear any of it.

import { begin } from "./beginning";
import { field, plainFieldInReach, type Field } from "./fields";
import { isHeard } from "./hearing";
import { isUnmoved } from "./settle";
import { snapshot } from "./snapshot";
import { focusedElement } from "./tree";
import { isDisabled, isReadonly } from "./values";
import type { FrameView } from "./wire";

/** With no view, a style has set something in motion. With nothing at all, nothing was done. */
export function typeUnheard(id: string, text: string): { field: Field | null; view?: FrameView } | undefined {
  const element = isHeard("typing", "hover", "press", "editing") ? undefined : plainFieldInReach(id);
  if (!element || isDisabled(element) || isReadonly(element)) return undefined;
  begin(id);
  element.focus({ preventScroll: true });
  if (focusedElement() !== element) return undefined;
  element.select();
  insert(text);
  return isUnmoved() ? { field: field(id), view: snapshot() } : { field: field(id) };
}

/** Nothing else puts text in this very document as real input, with its events and its undo. */
export function insert(text: string): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return document.execCommand("insertText", false, text);
}
