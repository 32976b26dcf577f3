// Remembers who last scrolled a pane or worked a player: the action, or background work such as a carousel's timer.

import { listenForGood } from "../lasting";
import { BROUGHT_INTO_VIEW, CAUSED_BY_BACKGROUND, IS_BACKGROUND, MOVED } from "../signals";
import { outward } from "./tree";

/** A smooth scroll is over by then. */
const GLIDE_MS = 1500;

let movedByAction = new WeakSet<Element>();
const movedInBackground = new WeakMap<Element, number>();

/** Whether the code that is running is background work. */
export function inBackground(): boolean {
  return !dispatchEvent(new Event(IS_BACKGROUND, { cancelable: true }));
}

/** What the page's own listeners make of this event is background work. */
export function passToBackground({ type, target, bubbles }: Event): void {
  const tell = (detail: boolean) => dispatchEvent(new CustomEvent(CAUSED_BY_BACKGROUND, { detail }));
  tell(true);
  (bubbles ? window : target)?.addEventListener(type, () => tell(false), { once: true, passive: true });
}

export function forgetMoves(): void {
  movedByAction = new WeakSet();
}

/** For what Tiller scrolls itself. */
export function noteMoved(element: Element): void {
  movedByAction.add(element);
}

export function watchMovers(): void {
  const watch = (signal: string, moves: (element: Element) => Iterable<Element>) => {
    listenForGood(signal, (event) => {
      if (!(event instanceof FocusEvent && event.relatedTarget instanceof Element)) return;
      const background = inBackground();
      for (const element of moves(event.relatedTarget)) {
        if (background) movedInBackground.set(element, performance.now());
        else noteMoved(element);
      }
    });
  };
  watch(MOVED, (element) => [element]);
  watch(BROUGHT_INTO_VIEW, outward);
}

/** Undefined where no script has moved it, so that the browser has. */
export function moverOf(element: Element): "action" | "background" | undefined {
  if (movedByAction.has(element)) return "action";
  if (performance.now() - (movedInBackground.get(element) ?? -Infinity) < GLIDE_MS) return "background";
  // From outside a shadow root, a signal seems to be about the root's host.
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? moverOf(root.host) : undefined;
}
