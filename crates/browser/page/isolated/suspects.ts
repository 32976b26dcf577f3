// Closed shadow roots are hidden from every script. These are the elements worth asking CDP about.

import { listenForGood } from "../lasting";
import { HOST } from "../signals";

const HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);
const MOST_AT_ONCE = 2000;

/** A root can be attached at any time, but one that draws something changes its host's size. */
const askedAtSize = new WeakMap<Element, number>();
let suspects: Element[] = [];

const hosts = new WeakSet<EventTarget>();

/** Scripts' roots are announced. Those declared in markup must be guessed at. */
export function watchHosts(): void {
  listenForGood(HOST, (event) => {
    if (!(event instanceof FocusEvent && event.relatedTarget instanceof Element)) return;
    hosts.add(event.relatedTarget);
    askedAtSize.delete(event.relatedTarget);
  });
}

/** A custom element, or one that a script has given a root. */
export function isLikelyHost(element: Element): boolean {
  return element.localName.includes("-") || hosts.has(element);
}

export function suspect(element: Element, box: DOMRect): void {
  const custom = isLikelyHost(element);
  const first = element.firstElementChild;
  // Children that no slot takes have no style at all.
  const unexplained = () => (first ? getComputedStyle(first).display === "" : element.textContent.trim() === "");
  if (!custom && !(HOSTS.has(element.localName) && box.width > 0 && box.height > 0 && unexplained())) return;
  const size = Math.round(box.width) * 65_536 + Math.round(box.height);
  if (askedAtSize.get(element) === size || suspects.length >= MOST_AT_ONCE) return;
  askedAtSize.set(element, size);
  suspects.push(element);
}

export function hasSuspects(): boolean {
  return suspects.length > 0;
}

export function takeSuspects(): Element[] {
  const taken = suspects;
  suspects = [];
  return taken;
}
