// Makes sure that a press lands on the element that it was aimed at, and is let go there.

import { listenForGood } from "../lasting";
import { effects, stirs } from "./activity";
import { GUARD_MS, aimWhenStill, boxesOf, current, reaches, type AimOptions } from "./aim";
import { handleOf, type Handle } from "./handles";
import { isHeard } from "./hearing";
import { askWork, noteRunningAnimations, runsScripts, takesInput } from "./settle";
import { union } from "./sight";
import { elementAt, focusedElement, holds, shadowOf } from "./tree";
import { isDisabled } from "./values";
import type { Aim, Point, Rect } from "./wire";

interface Guard {
  handle: Handle;
  until: number;
  /** The element's id, if the pointer comes only with the press. */
  hurried?: string;
  verdict?: "hit" | "missed";
  /** Where the press came, and where the element was then. */
  pressed?: { at: Point; box: Rect; focus: Element | null; value: unknown };
  latest?: MouseEvent;
  /** Whether the press had done nothing by the time that it took the focus from another element. */
  wasIdle?: boolean;
  /** The page's activity when the press was let go on the element. */
  liftedAt?: string;
  clicked?: boolean;
}

let guarded: Guard | undefined;
let pointerAt: Point | undefined;

export async function aim(id: string, options: AimOptions): Promise<Aim & { guarded?: true }> {
  const found = await aimWhenStill(id, options);
  const { hurry } = options;
  const handle = handleOf(id);
  if (found.result !== "ready" || hurry === "never" || !handle || !takesInput()) return found;
  if (hurry === "if_unheard" && isHeard("hover")) return found;
  guarded = { handle, until: performance.now() + GUARD_MS, hurried: id };
  return { ...found, guarded: true };
}

/** What shrinks while it is hovered comes and goes with every hit test, so the event's own target must agree. */
function landsOn(handle: Handle, event: MouseEvent): boolean {
  const hit = elementAt({ x: event.clientX, y: event.clientY });
  const [target] = event.composedPath();
  if (!reaches(handle, hit) || !(target instanceof Element)) return false;
  // From outside a closed shadow root, an event seems to be for the root's host.
  return (shadowOf(target) !== undefined && holds(target, hit)) || reaches(handle, target);
}

function heldBy(field: Element | null): unknown {
  return field && "value" in field ? field.value : undefined;
}

function activity(): string {
  effects();
  const { requests, timers, socket } = askWork();
  return [stirs, requests, timers, socket].join();
}

function noteProgress(of: Guard, event: MouseEvent): void {
  const { handle } = of;
  const focus = focusedElement();
  of.pressed ??= {
    at: { x: event.clientX, y: event.clientY },
    box: union(boxesOf(handle)),
    focus,
    value: heldBy(focus),
  };
  of.latest = event;
  if (of.wasIdle !== true) return;
  const arrives = event.composedPath().includes(handle.element) || landsOn(handle, event);
  if (event.type === "pointerup" && arrives && !isDisabled(handle.element)) of.liftedAt = activity();
  if (event.type === "click") of.clicked ||= arrives;
}

function noteLeaving({ target }: Event): void {
  if (!guarded?.pressed?.focus || !(target instanceof Element)) return;
  // The browser moves the focus once the page has heard the press. At any other time a script has, and so has acted.
  if (guarded.latest?.type !== "mousedown" || guarded.latest.eventPhase !== Event.NONE) {
    guarded.wasIdle ??= false;
    return;
  }
  const { focus, value } = guarded.pressed;
  const { requests, socket } = askWork();
  guarded.wasIdle ??= heldBy(focus) === value && !effects().restyled && requests === 0 && !socket;
}

/**
 * A field that is left may redraw, disable or cover a button between its press and its release, and then there is no
 * click. One that may have acted on the press or the release alone must not be pressed again.
 */
function isLost({ handle, until, wasIdle, liftedAt, clicked }: Guard): boolean {
  // A guard that has run out has not heard every event.
  if (performance.now() > until) return false;
  const needsClick = handle.identity?.role === "button" || handle.identity?.role === "link";
  return needsClick && wasIdle === true && !clicked && (liftedAt === undefined || liftedAt === activity());
}

/** The page can shift between the aim and the press. Then the press is swallowed before the page hears of it. */
export function guardPresses(): void {
  const check = (event: Event) => {
    if (!(event instanceof MouseEvent) || !guarded || !event.isTrusted || performance.now() > guarded.until) return;
    if (guarded.hurried && !guarded.verdict) {
      // What the hover has set in motion is not the press's doing.
      noteRunningAnimations();
      // A style alone can give it another name under the pointer.
      if (!current(guarded.hurried)) guarded.verdict = "missed";
    }
    guarded.verdict ??= landsOn(guarded.handle, event) ? "hit" : "missed";
    if (guarded.verdict === "hit") {
      noteProgress(guarded, event);
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const types = [
    "pointerdown",
    "mousedown",
    "pointerup",
    "mouseup",
    "click",
    "dblclick",
    "auxclick",
    "contextmenu",
  ] as const;
  for (const type of types) listenForGood(type, check);
  for (const type of ["change", "blur"]) listenForGood(type, noteLeaving);
  listenForGood("pointermove", (event) => {
    if (event instanceof MouseEvent) pointerAt = { x: event.clientX, y: event.clientY };
  });
}

/** Whether the pointer is on the element. If so, the next press is guarded. */
export function guard(id: string): boolean {
  const handle = current(id);
  if (!runsScripts()) return handle !== undefined;
  const arrived = handle !== undefined && pointerAt !== undefined && reaches(handle, elementAt(pointerAt));
  guarded = arrived ? { handle, until: performance.now() + GUARD_MS } : undefined;
  return arrived;
}

/** How far the element has moved from under the press. Let go anywhere but on it, the press would be no click. */
function shiftOf({ handle, pressed }: Guard): Point | undefined {
  if (!pressed || reaches(handle, elementAt(pressed.at))) return undefined;
  const { x, y } = union(boxesOf(handle));
  const by = { x: x - pressed.box.x, y: y - pressed.box.y };
  return reaches(handle, elementAt({ x: pressed.at.x + by.x, y: pressed.at.y + by.y })) ? by : undefined;
}

/** What has come of a press that is still down. `left` is what the field that lost the focus held, and holds now. */
export function followPress(): { shift?: Point | undefined; left?: [string, string] } {
  if (!guarded?.pressed || guarded.verdict !== "hit") return {};
  const [then, now] = [guarded.pressed.value, heldBy(guarded.pressed.focus)];
  const byLeaving = guarded.wasIdle === true && typeof then === "string" && typeof now === "string";
  return { shift: shiftOf(guarded), ...(byLeaving && { left: [then, now] }) };
}

/** The page hears no more of this press. */
export function withdraw(): void {
  if (guarded) guarded.verdict = "missed";
}

/** Ends the guard, and says what became of the press. */
export function release(): "arrived" | "swallowed" | "lost" {
  const fate = guarded?.verdict === "missed" ? "swallowed" : guarded && isLost(guarded) ? "lost" : "arrived";
  guarded = undefined;
  return fate;
}
