// What can be done in one go, or side by side, where no script would hear any of it.

import { begin } from "./beginning";
import { formOf, isSubmit } from "./facts";
import { field, plainFieldInReach, type Field } from "./fields";
import { handleOf } from "./handles";
import { hasScript, isHeard } from "./hearing";
import { dropViewUnlessInARow, isViewKept, viewAfterTyping, type Retouch } from "./retouch";
import { isUnmoved } from "./settle";
import { styledBy } from "./sheets";
import { focusedElement, matches, shadowRoots } from "./tree";
import { isDisabled, isReadonly } from "./values";
import type { FrameView } from "./wire";

/** The page is told whole, or by how it differs from the last. With neither, a style has set something in motion. */
interface Typed {
  field: Field | null;
  view?: FrameView;
  retouches?: Retouch[];
  /** The next fields may follow one another with no pause between them. */
  inert: boolean;
}

/** The field that took the text, and the one that lost the focus. */
const FORESEEN_RETOUCHES = 2;

/** Tells of each field that was typed into. It goes on only while each takes its very text and nothing else changes. */
export function typeUnheard(entries: [id: string, text: string][]): Typed[] {
  const row: Typed[] = [];
  for (const [id, text] of entries) {
    if (!typeInto(id, text)) break;
    const filled = field(id);
    const { view, retouches } = isUnmoved() ? viewAfterTyping() : {};
    const inert = isViewKept() && !hasScript();
    row.push({ field: filled, inert, ...(retouches && row.length > 0 ? { retouches } : { view }) });
    if (!inert || !retouches || retouches.length > FORESEEN_RETOUCHES || filled?.value !== text) break;
  }
  return row;
}

function typeInto(id: string, text: string): boolean {
  const element = isHeard("typing", "hover", "press", "editing", "leaving") ? undefined : plainFieldInReach(id);
  if (!element || isDisabled(element) || isReadonly(element)) return false;
  dropViewUnlessInARow();
  begin(id);
  element.focus({ preventScroll: true });
  if (focusedElement() !== element) return false;
  element.select();
  insert(text);
  return true;
}

/** Whether a click on it would take nothing from the page's picture until another document comes over the network. */
export function onlyLeaves(id: string): boolean {
  const element = handleOf(id)?.element;
  if (!element || !asksForDocument(element) || isHeard("hover", "press", "editing", "sending", "leaving")) return false;
  const isServed = "serviceWorker" in navigator && navigator.serviceWorker.controller !== null;
  if (isServed || shadowRoots.size > 0 || document.querySelector("base[target], :popover-open, :modal")) return false;
  // What the pointer or the focus holds open would close.
  const styled = styledBy(/:(?:hover|focus)/i);
  return styled !== undefined && [...styled.values()].every((elements) => elements.length === 0);
}

function asksForDocument(element: Element): boolean {
  if (element instanceof HTMLAnchorElement)
    return element.protocol.startsWith("http") && !element.target && !element.href.includes("#");
  const form = isSubmit(element) ? formOf(element) : null;
  const isPlain = ":valid:not([target], [method=dialog i], [action*='#'], [action^='javascript:' i])";
  return form !== null && matches(form, isPlain) && !matches(element, "[formtarget], [formmethod], [formaction]");
}

/** Nothing else puts text in this very document as real input, with its events and its undo. */
export function insert(text: string): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return document.execCommand("insertText", false, text);
}
