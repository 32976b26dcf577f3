// The tree as it is drawn: through shadow roots, open or closed, and their slots.

const closedRoots = new WeakMap<Element, ShadowRoot>();

export function adoptClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** A form's fields hide its properties: one named "parentNode" is what `form.parentNode` gives. */
function own<K extends "firstChild" | "nextSibling" | "parentNode">(node: Node, property: K): Node[K] {
  return node instanceof HTMLFormElement ? Reflect.get(Node.prototype, property, node) : node[property];
}

// A field named "matches", "closest" or "contains" hides its form's method in the same way.

export function matches(element: Element | null | undefined, selector: string): boolean {
  return !!element && Element.prototype.matches.call(element, selector);
}

export function closest(element: Element | null | undefined, selector: string): Element | null {
  return element ? Element.prototype.closest.call(element, selector) : null;
}

export function contains(outer: Node | null | undefined, inner: Node | null): boolean {
  return !!outer && Node.prototype.contains.call(outer, inner);
}

export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : ownChildrenOf(shadowOf(element) ?? element);
}

/** Several times as fast as going through `childNodes`. */
export function ownChildrenOf(node: Node): Node[] {
  const children = [];
  for (let at = own(node, "firstChild"); at; at = own(at, "nextSibling")) children.push(at);
  return children;
}

export function childElementsOf(element: Element): Element[] {
  return ownChildrenOf(element).filter((child) => child instanceof Element);
}

export function parentOf(node: Element | Text): Element | null {
  const parent = own(node, "parentNode");
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = closedRoots.get(parent)?.querySelectorAll("slot") ?? [];
  return node.assignedSlot ?? [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** The element and all that are around it, from the inside out. */
export function* outward(element: Element | null): Generator<Element> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

export function nearest(element: Element | null, fits: (element: Element) => unknown): Element | undefined {
  for (const at of outward(element)) if (fits(at)) return at;
  return undefined;
}

export function holds(outer: Element, inner: Element | null): boolean {
  return nearest(inner, (at) => at === outer) !== undefined;
}

function descend(first: Element | null, next: (root: ShadowRoot) => Element | null): Element | null {
  const root = first && shadowOf(first);
  const inner = root && next(root);
  return inner && inner !== first && contains(root, inner) ? descend(inner, next) : first;
}

export function focusedElement(): Element | null {
  return descend(document.activeElement, (root) => root.activeElement);
}

export function elementAt({ x, y }: { x: number; y: number }): Element | null {
  return descend(document.elementFromPoint(x, y), (root) => root.elementFromPoint(x, y));
}

/** The elements that an attribute such as `aria-labelledby` lists by id. */
export function referredTo(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  const root = element.getRootNode();
  if (!ids || !(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/** The shadow roots that the last snapshot met. */
export const shadowRoots = new Set<ShadowRoot>();

export function allRoots(): (Document | ShadowRoot)[] {
  return [document, ...shadowRoots];
}
