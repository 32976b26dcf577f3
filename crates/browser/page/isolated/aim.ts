// Finds a point where a real click reaches the element.

import { handleName } from "./facts";
import { frameElement, frameViewport } from "./frames";
import { groupIdOf, handleOf, idOf, saidBy, type Handle } from "./handles";
import { labelsOf } from "./labels";
import { noteMoved } from "./movers";
import { shortDescription } from "./names";
import { piecesOf } from "./parts";
import { CONTROLS, isControlRole, roleOf, takesText } from "./roles";
import { isAtRest, movingAnimations, nextFrame } from "./settle";
import { intersection, rangeOver, showsIn, union, viewportBounds } from "./sight";
import { isDrawn, standInFor } from "./standins";
import { allRoots, childElementsOf, elementAt, holds, matches, nearest, outward, shadowOf } from "./tree";
import { isDisabled } from "./values";
import { rectOf, type Aim, type Blocked, type Point, type Rect } from "./wire";

/** Where to try, as shares of the width and height: the middle first. */
const SPOTS = [0.5, 0.2, 0.8, 0.05, 0.95].flatMap((y) => [0.5, 0.2, 0.8, 0.05, 0.95].map((x) => ({ x, y })));
export const GUARD_MS = 5000;
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];

/** The handle, if its element is still there and still means what it did. */
export function current(id: string): Handle | undefined {
  const handle = handleOf(id);
  if (!handle?.element.isConnected || handle.texts?.some((text) => !text.isConnected)) return undefined;
  if (handle.texts && saidBy(handle.texts) !== handle.said) return undefined;
  const { identity } = handle;
  return !identity || handleName(handle, identity.role) === identity.name ? handle : undefined;
}

/** The element that the pointer should land on. */
function surfaceOf(handle: Handle): Element {
  const [piece = handle.element] = piecesOf(handle);
  return isDrawn(piece) && piece.getBoundingClientRect().width > 4 ? piece : (standInFor(piece) ?? piece);
}

export function boxesOf(handle: Handle): DOMRect[] {
  const surface = surfaceOf(handle);
  const boxes = handle.texts?.flatMap((text) => [...rangeOver(text).getClientRects()]) ?? [...surface.getClientRects()];
  // An element with no box of its own is drawn by its children.
  const drawn = boxes.filter(({ width, height }) => width > 0 && height > 0);
  return drawn.length > 0 ? drawn : childElementsOf(surface).map((child) => child.getBoundingClientRect());
}

/** The controls inside an element that were hidden when it was first aimed at, before the pointer came. */
let hidden: { within: Element; controls: Set<Element>; until: number } | undefined;

function isShown(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

function noteHidden({ element }: Handle): void {
  const until = performance.now() + GUARD_MS;
  if (hidden?.within === element && performance.now() < hidden.until) hidden.until = until;
  else {
    const controls = new Set([...element.querySelectorAll(CONTROLS)].filter((control) => !isShown(control)));
    hidden = { within: element, controls, until };
  }
}

function wasHidden(control: Element, { element }: Handle): boolean {
  return hidden?.within === element && hidden.controls.has(control);
}

export function reaches(handle: Handle, hit: Element | null): boolean {
  if (!hit) return false;
  const surface = surfaceOf(handle);
  const targets = [
    handle.element,
    surface,
    ...labelsOf(handle.element),
    ...(handle.texts ?? []).map((t) => t.parentElement),
  ];
  // A control that only the hover shows is in no snapshot.
  const isSmall = (at: Element) => at.getBoundingClientRect().width < 0.8 * surface.getBoundingClientRect().width;
  const isUnseen = (at: Element) =>
    wasHidden(at, handle) ? isSmall(at) || isShown(at) : roleOf(at) === "button" && isSmall(at);
  const isOtherControl = (at: Element) =>
    isControlRole(roleOf(at)) && (idOf(at) !== undefined || isUnseen(at)) && !holds(at, surface);
  // A click on a card must not land on the Delete button inside it.
  const first = nearest(hit, (at) => targets.includes(at) || isOtherControl(at));
  if (first)
    return targets.includes(first) || (matches(first, "input[type=checkbox], input[type=radio]") && !isDrawn(first));
  // A field may lie under its own placeholder, and anything may leave the pointer to its parent.
  const passive = getComputedStyle(surface).pointerEvents === "none";
  const wrapper = [...outward(surface)].slice(1, 4).find((at) => holds(at, hit));
  const snug = wrapper && wrapper.getBoundingClientRect().height <= surface.getBoundingClientRect().height * 2 + 24;
  const floats = nearest(hit, (at) => getComputedStyle(at).position === "fixed" && !holds(at, surface));
  const slotted = handle.texts !== undefined && wrapper === hit;
  const own = takesText(surface)
    ? wrapper?.querySelectorAll("input, textarea").length === 1
    : passive && wrapper === hit;
  return slotted || (snug === true && !floats && own && wrapper !== document.body);
}

const DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";

function hasControls(layer: Element): boolean {
  const pressable = `${CONTROLS}, iframe, slot`;
  return matches(layer, pressable) || [layer, shadowOf(layer)].some((root) => root?.querySelector(pressable));
}

function isBare(layer: Element): boolean {
  return layer.textContent.trim() === "" && !hasControls(layer);
}

function coveredBy(hit: Element, target: Element): Blocked {
  const layers = [...outward(hit)].filter((at) => !holds(at, target));
  const layer = layers.at(-1) ?? hit;
  // A backdrop is empty. What it belongs to is inside it, or is the dialog that was opened with it.
  const dialogs = allRoots().flatMap((root) => [...root.querySelectorAll(DIALOGS)]);
  const beside = [layer.nextElementSibling, layer.previousElementSibling].find(
    (at) => at && !holds(at, target) && getComputedStyle(at).position === "fixed" && groupIdOf(at) && !isBare(at),
  );
  const dialog = dialogs.findLast((at) => groupIdOf(at) && !holds(at, target));
  const owner = layers.findLast((at) => groupIdOf(at) && !isBare(at)) ?? (isBare(hit) ? (dialog ?? beside) : undefined);
  const named = owner && dialog && holds(owner, dialog) ? dialog : (owner ?? layer);
  const passing = ![layer, named].some(hasControls);
  return { result: "covered", by: shortDescription(named), group: owner ? groupIdOf(owner) : undefined, passing };
}

function findPoint(handle: Handle, offset: Point | null): Aim {
  const boxes = boxesOf(handle);
  const whole = handle.part ? union(piecesOf(handle).map((piece) => piece.getBoundingClientRect())) : union(boxes);
  const points = offset
    ? [{ x: whole.x + offset.x, y: whole.y + offset.y }]
    : boxes
        .filter((box) => showsIn(box, viewportBounds()))
        .slice(0, 4)
        .map((box) => intersection(box, viewportBounds()))
        .flatMap(({ left, top, right, bottom }) =>
          SPOTS.map(({ x, y }) => ({ x: left + (right - left) * x, y: top + (bottom - top) * y })),
        );
  const point = points.find((at) => reaches(handle, elementAt(at)));
  if (point) return { result: "ready", point, rect: rectOf(whole) };
  const hit = points[0] && elementAt(points[0]);
  return hit ? coveredBy(hit, handle.element) : { result: "out_of_reach" };
}

function isWhollyInView(box: Rect): boolean {
  const fits = (start: number, length: number, room: number) => length > room || (start >= 0 && start + length <= room);
  return fits(box.y, box.height, innerHeight) && fits(box.x, box.width, innerWidth);
}

export function bringIntoView(handle: Handle, block: ScrollLogicalPosition): void {
  for (const pane of outward(handle.element)) noteMoved(pane);
  surfaceOf(handle).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  // Text can be far down in a tall block.
  const [box] = handle.texts ? boxesOf(handle) : [];
  if (box && !isWhollyInView(box)) scrollBy({ top: box.top - innerHeight / 2, behavior: "instant" });
}

export interface AimOptions {
  offset: Point | null;
  /** Hovering and scrolling are fine on a disabled element. */
  enabled: boolean;
  /** `always` is for an element in this frame's view, when the frame is not in the page's. */
  scroll: "never" | "if_needed" | "always";
  /** It was found still a moment ago, so no frame need be watched. */
  steady: boolean;
  /** When to guard the press at once, so that it can go out with the pointer's move and not a frame after it. */
  hurry: "never" | "if_unheard" | "always";
}

export async function aimWhenStill(id: string, { offset, enabled, scroll, steady }: AimOptions): Promise<Aim> {
  const handle = current(id);
  if (!handle) return { result: "detached" };
  if (enabled && isDisabled(handle.element)) return { result: "disabled" };
  noteHidden(handle);
  let found = findPoint(handle, offset);
  if (scroll === "never") return found;
  const inPlace = scroll !== "always" && found.result === "ready" && (offset !== null || isWhollyInView(found.rect));
  // These move by themselves, with no sign.
  const mayCreep = nearest(handle.element, (at) => matches(at, "svg, marquee")) !== undefined;
  if (inPlace && ((steady && movingAnimations().length === 0) || (!mayCreep && isAtRest()))) return found;
  // A sticky bar covers one edge, so the others are tried in turn.
  for (const block of inPlace ? [] : ALIGNMENTS) {
    bringIntoView(handle, block);
    found = findPoint(handle, offset);
    if (found.result === "ready") break;
    if (block === ALIGNMENTS.at(-1)) bringIntoView(handle, "center");
  }
  const before = JSON.stringify(rectOf(union(boxesOf(handle))));
  await nextFrame();
  if (!current(id)) return { result: "detached" };
  const animated = movingAnimations().some(
    ({ effect }) => effect instanceof KeyframeEffect && effect.target && holds(effect.target, handle.element),
  );
  const moved = before !== JSON.stringify(rectOf(union(boxesOf(handle))));
  return moved || animated ? { result: "moving" } : findPoint(handle, offset);
}

/** Carries a point and a box from a child frame, whose viewport is `width` wide, into this one. */
export function aimThroughFrame(frame: string, width: number, point: Point, rect: Rect): Aim {
  const element = frameElement(frame);
  if (!element?.isConnected) return { result: "detached" };
  const viewport = frameViewport(element);
  const scale = width > 0 ? viewport.width / width : 1;
  const carry = ({ x, y }: Point) => ({ x: viewport.x + x * scale, y: viewport.y + y * scale });
  const hit = elementAt(carry(point));
  if (!hit) return { result: "out_of_reach" };
  if (hit !== element) return coveredBy(hit, element);
  const carried = { ...carry(rect), width: rect.width * scale, height: rect.height * scale };
  return { result: "ready", point: carry(point), rect: carried };
}

/** The innermost thing of the last snapshot at a point. */
export function idAt(point: Point): string | undefined {
  const hit = elementAt(point);
  const text = [...(hit?.childNodes ?? [])].find(
    (node) => node instanceof Text && idOf(node) && showsIn(rangeOver(node).getBoundingClientRect(), around(point)),
  );
  const found = text ?? nearest(hit, idOf);
  return found && idOf(found);
}

function around({ x, y }: Point): DOMRect {
  return new DOMRect(x - 2, y - 2, 4, 4);
}
