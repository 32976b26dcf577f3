// Brings a view up to date after typing without walking the page again, where that must give the same.

import { beganAt, changeCount } from "./activity";
import { handleOf } from "./handles";
import { styledBy } from "./sheets";
import { overflowOf } from "./sight";
import { snapshot } from "./snapshot";
import { focusedElement, shadowRoots } from "./tree";
import { checkedState, invalidMessage, shownValueOf } from "./values";
import { flag, type FrameView, type PageNode } from "./wire";

/** A script can change a style sheet with no sign, so no view is carried further than this. */
const LASTS_MS = 250;
const STATES =
  /:(?:focus|(?:user-)?(?:in)?valid|placeholder-shown|in-range|out-of-range|[\w-]*autofill|dir\(|checked)/i;
/** These move with no sign. */
const CREEPING = "marquee, animate, animateMotion, animateTransform, set";
const RETOUCHED = ["value", "checked", "focused", "invalid"] as const;

/** A node as it is now, after its index in the last view. */
export type Retouch = [number, PageNode];

/** A view of the whole page, and all that it depends on which typing or time could change with no mutation. */
interface Original {
  view: FrameView;
  until: number;
  frame: string;
  styled: Map<string, Element[]>;
}

let original: Original | undefined;
/** When the action began that last had a view from here. */
let servedFor: number | undefined;

/** `undefined` while something may change by itself. */
function frameOf(): string | undefined {
  const loaded = document.readyState === "complete" && document.fonts.status === "loaded";
  const rests = loaded && document.getAnimations().length === 0 && [...document.images].every((it) => it.complete);
  const page = document.scrollingElement;
  return rests && page ? JSON.stringify([changeCount(), innerWidth, innerHeight, overflowOf(page)]) : undefined;
}

function originalOf(view: FrameView): Original | undefined {
  const frame = frameOf();
  const isPlain = shadowRoots.size === 0 && !view.suspects && !view.nodes.some((node) => node.restless);
  if (frame === undefined || !isPlain || document.querySelector(CREEPING)) return undefined;
  const styled = styledBy(STATES);
  return styled && { view, until: performance.now() + LASTS_MS, frame, styled };
}

function stillHolds({ until, frame, styled }: Original): boolean {
  const stylesTheSame = ([selector, then]: [string, Element[]]) => {
    const now = document.querySelectorAll(selector);
    return now.length === then.length && then.every((element, at) => element === now[at]);
  };
  return performance.now() < until && frameOf() === frame && [...styled].every(stylesTheSame);
}

/** The nodes that are not as the view has them. `undefined` if a field is not as simple as that. */
function retouchesOf(view: FrameView): Retouch[] | undefined {
  const focus = focusedElement();
  const retouches: Retouch[] = [];
  for (const [at, node] of view.nodes.entries()) {
    const handle = handleOf(node.id);
    if (handle?.part) return undefined;
    if (!handle?.identity) continue;
    const now = {
      value: shownValueOf(handle, handle.identity.role),
      checked: checkedState(handle.element),
      focused: flag(handle.element === focus),
      invalid: invalidMessage(handle.element),
    };
    if (RETOUCHED.some((key) => now[key] !== node[key])) retouches.push([at, { ...node, ...now }]);
  }
  return retouches;
}

/** Called before typing begins. Any other action, such as a hover, can change the page with no mutation. */
export function dropViewUnlessInARow(): void {
  if (servedFor !== beganAt()) original = undefined;
}

/** Whether the next field of the row may have its view retouched. */
export function isViewKept(): boolean {
  return original !== undefined;
}

/** The whole page, after text has gone into a field that has kept its place. With no retouches, it was walked anew. */
export function viewAfterTyping(): { view: FrameView; retouches?: Retouch[] } {
  servedFor = beganAt();
  const retouches = original && stillHolds(original) ? retouchesOf(original.view) : undefined;
  if (original && retouches) {
    const nodes = [...original.view.nodes];
    for (const [at, node] of retouches) nodes[at] = node;
    original.view = { ...original.view, nodes, drifted: [] };
    return { view: original.view, retouches };
  }
  const view = snapshot();
  original = originalOf(view);
  return { view };
}
