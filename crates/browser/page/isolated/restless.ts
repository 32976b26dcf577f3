// Remembers what background work has changed, so that none of it passes for an action's effect.

import { idOf } from "./handles";

const RESTLESS_FOR_MS = 10_000;
/** A class on something larger than a slide or a toast says little about all that is inside it. */
const MOST_DESCENDANTS = 60;
const MOST_NOTED = 10 * MOST_DESCENDANTS;
const SHOWS_OR_HIDES = ["class", "style", "hidden", "open", "aria-expanded", "aria-selected", "aria-current"];

export interface LastChange {
  background: boolean;
  at: number;
}

const lastChanges = new WeakMap<Node, LastChange>();
/** When background work last changed a hidden field, and the time before that. */
const ticks = new WeakMap<Node, [number, number | undefined]>();
let drifted = new Set<string>();

function noteDrift(node: Node): void {
  const walker = document.createTreeWalker(node);
  for (let at: Node | null = node, left = MOST_NOTED; at && left > 0; at = walker.nextNode(), left--) {
    const id = idOf(at);
    if (id) drifted.add(id);
  }
}

export function noteChanges(mutations: MutationRecord[], background: boolean): void {
  const change = { background, at: performance.now() };
  for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of mutations) {
    const isSet = attributeName === "value" && target instanceof HTMLInputElement && target.value !== oldValue;
    if (background && isSet && ticks.get(target)?.[0] !== change.at)
      ticks.set(target, [change.at, ticks.get(target)?.[0]]);
    const restyled = target instanceof Element && SHOWS_OR_HIDES.includes(attributeName ?? "");
    const altered = type === "characterData" || (restyled && !target.getElementsByTagName("*")[MOST_DESCENDANTS]);
    for (const node of altered ? [target] : addedNodes) lastChanges.set(node, change);
    if (background) for (const node of altered ? [target] : removedNodes) noteDrift(node);
  }
}

/** For what is about to change with no mutation, such as a looping animation or an image that is on its way. */
export function noteUnderWay(elements: Element[]): void {
  const change = { background: true, at: performance.now() };
  for (const element of elements.filter((it) => !it.getElementsByTagName("*")[MOST_NOTED])) {
    lastChanges.set(element, change);
    noteDrift(element);
  }
}

/** The node's own last change, unless what is around it has changed since. */
export function lastChangeOf(node: Node, around: LastChange | undefined): LastChange | undefined {
  const own = lastChanges.get(node);
  return own && (!around || own.at >= around.at) ? own : around;
}

export function isRestless(change: LastChange | undefined): boolean {
  return change !== undefined && change.background && performance.now() - change.at < RESTLESS_FOR_MS;
}

/** One change may be a new price. A second so soon makes it a timer. */
export function isTicking(field: HTMLInputElement): boolean {
  return performance.now() - (ticks.get(field)?.[1] ?? -Infinity) < RESTLESS_FOR_MS;
}

/** The refs of the last snapshot that background work has removed or altered since. */
export function takeDrifted(): string[] {
  const taken = [...drifted];
  drifted = new Set();
  return taken;
}
