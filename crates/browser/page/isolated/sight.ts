// What a person could see: now, or after scrolling.

import type { Style } from "./style";
import { childElementsOf, matches } from "./tree";
import type { Look, Overflow, Rect } from "./wire";

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Clip {
  /** Outside this, no scrolling brings a thing into view. */
  reach: Bounds;
  /** Inside this, it is in view now. */
  view: Bounds;
}

/** A positioned element escapes the clipping of ancestors that are not its containing block. */
export interface Clips {
  flow: Clip;
  absolute: Clip;
  fixed: Clip;
}

const NOWHERE: Bounds = { left: 0, top: 0, right: 0, bottom: 0 };

export function intersection(a: Bounds, b: Bounds): Bounds {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** More than the one pixel that text for screen readers is given. */
export function showsIn(box: Bounds, bounds: Bounds): boolean {
  const across = Math.min(box.right, bounds.right) - Math.max(box.left, bounds.left);
  return across > 1 && Math.min(box.bottom, bounds.bottom) - Math.max(box.top, bounds.top) > 1;
}

export function viewportBounds(): Bounds {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

export function pageClips(): Clips {
  const view = viewportBounds();
  const leftward = getComputedStyle(document.documentElement).direction === "rtl";
  const page = document.scrollingElement ?? document.documentElement;
  const left = -scrollX - (leftward ? page.scrollWidth - page.clientWidth : 0);
  // Pages hide their sideways overflow to keep drawers and slides out of sight. Hiding both ways only locks the scrolling.
  const hidesSides = [document.documentElement, ...document.getElementsByTagName("body")]
    .filter(isPage)
    .some((element) => {
      const { overflowX, overflowY } = getComputedStyle(element);
      return ["hidden", "clip"].includes(overflowX) && overflowY !== overflowX;
    });
  const sides = hidesSides ? { left: 0, right: innerWidth } : { left, right: Infinity };
  const clip = { reach: { ...sides, top: -scrollY, bottom: Infinity }, view };
  return { flow: clip, absolute: clip, fixed: { reach: view, view } };
}

export function ownClip(style: Style, clips: Clips): Clip {
  return style.position === "fixed" ? clips.fixed : style.position === "absolute" ? clips.absolute : clips.flow;
}

function scrollsAlong(element: Element, overflow: string): boolean {
  // Scripted scroll bars hide the overflow and move it themselves.
  const scripted = () => element.scrollTop > 0 || /scroll|\bps\b/i.test(element.getAttribute("class") ?? "");
  return overflow === "auto" || overflow === "scroll" || (overflow === "hidden" && scripted());
}

/** The page's own overflow is the viewport's, whichever of these two elements declares it. */
function isPage(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && getComputedStyle(root).overflow === "visible");
}

export function clipsInside(element: Element, style: Style, box: DOMRect, clips: Clips): Clips {
  let clip = ownClip(style, clips);
  if ((style.overflowX !== "visible" || style.overflowY !== "visible") && !isPage(element)) {
    const reach = showsIn(box, clip.reach) ? { ...clip.reach } : { ...NOWHERE };
    const view = { ...clip.view };
    const axes = [[style.overflowX, "left", "right"] as const, [style.overflowY, "top", "bottom"] as const];
    for (const [overflow, near, far] of axes) {
      if (overflow === "visible") continue;
      const scrolls = scrollsAlong(element, overflow) && showsIn(box, clip.reach);
      reach[near] = scrolls ? box[near] - scrolledSize(element, near) : Math.max(reach[near], box[near]);
      reach[far] = scrolls ? Infinity : Math.min(reach[far], box[far]);
      view[near] = Math.max(view[near], box[near]);
      view[far] = Math.min(view[far], box[far]);
    }
    clip = { reach, view };
  }
  const transformed = style.display !== "inline" && style.computed.transform !== "none";
  if (clip === clips.flow && style.position === "static" && !transformed) return clips;
  return {
    flow: clip,
    absolute: transformed || style.position !== "static" ? clip : clips.absolute,
    fixed: transformed ? clip : clips.fixed,
  };
}

function scrolledSize(pane: Element, side: "left" | "top"): number {
  return side === "top" ? pane.scrollHeight - pane.clientHeight : pane.scrollWidth - pane.clientWidth;
}

export function isClippedAway(style: CSSStyleDeclaration): boolean {
  if (style.position !== "absolute" && style.position !== "fixed") return false;
  const cut = style.getPropertyValue("clip");
  return /^rect\(([01]px,? ?){4}\)$/.test(cut) || /^inset\((50|100)%\)$/.test(style.clipPath);
}

export function overflowOf(pane: Element): Overflow {
  // A pane that starts at its far end counts its position in negative numbers.
  const split = (position: number, size: number) => (position < 0 ? size + position : position);
  const [tall, wide] = [scrolledSize(pane, "top"), scrolledSize(pane, "left")];
  const [above, left] = [split(pane.scrollTop, tall), split(pane.scrollLeft, wide)];
  const whole = (pixels: number) => Math.max(0, Math.round(pixels));
  return { above: whole(above), below: whole(tall - above), left: whole(left), right: whole(wide - left) };
}

const SLACK = 4;
type Overflows = Pick<Style, "overflowX" | "overflowY">;

export function scrollsDown(element: Element, style: Overflows = getComputedStyle(element)): boolean {
  return scrollsAlong(element, style.overflowY) && !isPage(element) && scrolledSize(element, "top") > SLACK;
}

export function scrollsAcross(element: Element, style: Overflows = getComputedStyle(element)): boolean {
  return scrollsAlong(element, style.overflowX) && !isPage(element) && scrolledSize(element, "left") > SLACK;
}

export function union(boxes: Iterable<Rect>): DOMRect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return left === Infinity ? new DOMRect() : new DOMRect(left, top, right - left, bottom - top);
}

/** A link or button with no size of its own is drawn by its children. */
export function drawnBox(element: Element, style: CSSStyleDeclaration): DOMRect {
  const box = element.getBoundingClientRect();
  const hollow =
    (box.width === 0 || box.height === 0) && style.overflow === "visible" && matches(element, "a, button, [role]");
  if (!hollow) return box;
  const children = childElementsOf(element).map((child) => child.getBoundingClientRect());
  return union(children.filter(({ width, height }) => width > 0 && height > 0));
}

const textRange = new Range();

export function rangeOver(text: Text): Range {
  textRange.selectNodeContents(text);
  return textRange;
}

/** Gives the plain colour behind an element's text, where that is certain. */
export type Ground = () => string | undefined;

/** Many elements hold no text of their own, so nothing is read until it is asked for. */
export function groundOf({ position, display, computed }: Style, outer: Ground): Ground {
  if (position !== "static" || display === "grid") return () => undefined;
  let known: { ground: string | undefined } | undefined;
  const read = () => {
    const colour = computed.backgroundColor;
    const ground = colour === "rgba(0, 0, 0, 0)" ? outer() : colour;
    return ground && computed.backgroundImage === "none" ? ground : undefined;
  };
  return () => (known ??= { ground: read() }).ground;
}

/** How the text that stands directly in an element is painted. */
export type Ink = "none" | "pale" | "plain";

export function inkOf(element: Element, { visibility, computed }: Style, ground: string | undefined): Ink {
  if (visibility !== "visible" || computed.contentVisibility === "hidden") return "none";
  const { color } = computed;
  if (!(element instanceof SVGElement) && isUnreadable(color, computed, ground)) return "none";
  return isPaleGrey(color) ? "pale" : "plain";
}

function isUnreadable(color: string, style: CSSStyleDeclaration, ground: string | undefined): boolean {
  if (color === "rgba(0, 0, 0, 0)") return ground !== undefined;
  return (color === ground && style.textShadow === "none") || parseFloat(style.fontSize) < 3;
}

const ERROR_CLASS = /(?:^|[\s_-])(?:error(?:s|list|note|msg|message|text)?|invalid-feedback|alert-danger)(?:$|[\s_-])/i;

export function marksError(element: Element): boolean {
  const names = element.getAttribute("class");
  if (!names || !/error|invalid|danger/i.test(names)) return false;
  if (!ERROR_CLASS.test(names.replace(/([a-z])([A-Z])/g, "$1-$2")) || /\bno-error/.test(names)) return false;
  // A form or its row is marked too, when there is an error somewhere in it.
  return (
    element.localName !== "label" &&
    element.textContent.length < 500 &&
    !element.querySelector("input, select, textarea")
  );
}

export function lookOf(element: Element, style: Style, outer: Look | undefined): Look | undefined {
  if (outer === "error" || marksError(element)) return "error";
  if (style.computed.textDecorationLine.includes("line-through")) return "struck";
  return outer ?? (Number(style.opacity) <= 0.6 ? "greyed" : undefined);
}

function isPaleGrey(colour: string): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  const grey = Math.max(red, green, blue) - Math.min(red, green, blue) < 12;
  return colour.startsWith("rgb") && grey && (alpha <= 0.4 || (red >= 128 && red <= 204));
}
