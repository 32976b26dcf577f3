// The frames that this document holds. Rust tells which element is which frame.

import type { Rect } from "./wire";

const frameIds = new WeakMap<Element, string>();
const frameElements = new Map<string, WeakRef<Element>>();

export function nameFrame(element: Element, id: string): void {
  frameIds.set(element, id);
  frameElements.set(id, new WeakRef(element));
}

export function frameIdOf(element: Element): string | undefined {
  return frameIds.get(element);
}

export function frameElement(id: string): Element | undefined {
  return frameElements.get(id)?.deref();
}

/** Where the frame's viewport is drawn: inside its border and padding, at whatever scale. */
export function frameViewport(element: Element): Rect {
  const box = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const scale = element instanceof HTMLElement && element.offsetWidth ? box.width / element.offsetWidth : 1;
  const [left, top] = [parseFloat(style.paddingLeft), parseFloat(style.paddingTop)];
  return {
    x: box.x + (element.clientLeft + left) * scale,
    y: box.y + (element.clientTop + top) * scale,
    width: (element.clientWidth - left - parseFloat(style.paddingRight)) * scale,
    height: (element.clientHeight - top - parseFloat(style.paddingBottom)) * scale,
  };
}
