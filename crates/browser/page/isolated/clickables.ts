// Finds what answers to the pointer without saying so, once its content is known.

import { factsOf } from "./facts";
import { handleOf, register } from "./handles";
import { isNamingLabel } from "./labels";
import { givenName } from "./names";
import type { Mark, Outline, Place } from "./outline";
import { hasClickHandler, isControlRole } from "./roles";
import { matches } from "./tree";
import { rectOf, type PageNode } from "./wire";

const POINTERS = new Set(["pointer", "grab", "move"]);
const LONGEST_LABEL = 150;
const SMALLEST_ICON = 6;

export type Evidence = "cursor" | "handler" | "label";

export function clickEvidence(element: Element, cursor: string, outerCursor: string): Evidence | undefined {
  if (element === document.body || element === document.documentElement) return undefined;
  if ((element instanceof HTMLLabelElement && element.control) || isNamingLabel(element)) return undefined;
  if (POINTERS.has(cursor) && cursor !== outerCursor) return "cursor";
  if (hasClickHandler(element)) return "handler";
  const labelled = element.hasAttribute("aria-label") || element.hasAttribute("title");
  return labelled && element.childElementCount <= 1 && element.textContent.trim() === "" ? "label" : undefined;
}

export interface Suspect {
  element: Element;
  evidence: Evidence;
  box: DOMRect;
  place: Place;
  from: Mark;
}

/** Whether some of its text stands for it, however much it holds. */
export function marksItsText(element: Element, evidence: Evidence): boolean {
  return evidence === "cursor" || matches(element, "tr, [role=row], li");
}

/** Turns a small element into one clickable node, and in a large one marks the text that stands for it. */
export function settleClickable(outline: Outline, { element, evidence, box, place, from }: Suspect): void {
  outline.endRun();
  if (outline.hasSkippedSince(from)) return;
  const inside = outline.nodes.slice(from.nodes);
  const groups = outline.groups.slice(from.groups);
  const describe = (role: "clickable" | "image") => {
    const facts = factsOf({ element }, role, null);
    return { id: register("e", { element, identity: { role, name: facts.name ?? "" } }), facts };
  };
  const [first] = inside;
  if (!first) {
    const backdrop = box.width > innerWidth * 0.9 && box.height > innerHeight * 0.9;
    if (groups.length > 0 || backdrop || Math.min(box.width, box.height) < SMALLEST_ICON) return;
    if (evidence === "label" && !givenName(element) && !element.getAttribute("title")) return;
    const { id, facts } = describe(evidence === "label" ? "image" : "clickable");
    outline.add(id, facts, box, place);
    return;
  }
  if (evidence === "label" || inside.some(({ role }) => role === "canvas")) return;
  const short = inside.reduce((length, { name }) => length + (name?.length ?? 0), 0) <= LONGEST_LABEL;
  const simple = groups.length === 0 && !inside.some(({ role }) => isControlRole(role));
  const draggable = element.getAttribute("draggable") === "true";
  if (short && simple && inside.length <= (evidence === "cursor" || draggable ? 3 : 1)) {
    const { id, facts } = describe("clickable");
    const { line, group, out_of_sight, look, restless } = first;
    outline.nodes.length = from.nodes;
    outline.nodes.push({ id, ...facts, line, group, out_of_sight, look, restless, rect: rectOf(box) });
  } else if (marksItsText(element, evidence)) {
    const items = groups.filter(({ kind }) => kind === "item" || kind === "row");
    const spans = items.length > 1 ? items.map(({ start, end }) => outline.nodes.slice(start, end)) : [inside];
    for (const span of spans) promote(span.find(({ role, label }) => !label && (!role || role === "heading")));
  }
}

function promote(text: PageNode | undefined): void {
  const handle = text && handleOf(text.id);
  if (!handle) return;
  text.id = register("e", handle);
  text.role = "clickable";
}
