// Waits for the work that the action started in this frame: requests, short timers, storage, animations, drawing.

import { listenForGood } from "../lasting";
import { ASK_WORK, WORK, type Work } from "../signals";
import { effects, beganAt, nextChange, restedFor, stirs } from "./activity";
import { hasScript, isHeard } from "./hearing";
import { CONTROLS, takesText } from "./roles";
import { allRoots, focusedElement, holds, matches } from "./tree";

/** How long each kind of work is waited for. The page's word on its work is only a hint, so all are capped. */
const AFTER_ACTION_MS = { requests: 30_000, timers: 3200, storage: 2000, drawing: 1000 };
const AFTER_LOAD_MS = { requests: 5000, timers: 1600, storage: 1000, drawing: 400 };
/** How long to keep hoping, when nothing at all has happened. */
const GRACE_MS = 1200;
const SLOW_TIMERS_MS = 5200;
const LONGEST_ANIMATION_MS = 1500;
/** Three frames. */
const AT_REST_MS = 50;
const FOR_A_FRAME_MS = 50;
const FOR_AN_OWED_FRAME_MS = 3000;
const ONLY_PAINT =
  /color|shadow|outline|fill|stroke|filter|background|radius|^(?:offset|easing|composite|computedOffset)$/i;

let work: Work = { timers: 0, slowTimers: 0, requests: 0, storage: 0, started: false, background: [], socket: "" };
let loadedAt: number | undefined;
let resumedAt = 0;
let onWork: (() => void) | undefined;
let runningBefore = new Set<Animation>();
let hasDrawn = false;
let isFrameOwed = false;
/** The field that the action is for, as it was when the action began. */
let fieldBefore: { element: Element; place: string; stirs: number } | undefined;
/** The frame that follows the load of a page with no script. It has often been drawn by the time that anybody asks. */
let afterLoad: { stirs: number; frame: Promise<void> } | undefined;

export function watchWork(): void {
  listenForGood("load", () => {
    if (beganAt() === undefined && !hasScript()) afterLoad ??= { stirs, frame: nextFrame() };
  });
  listenForGood(WORK, (event) => {
    if (!(event instanceof CustomEvent) || typeof event.detail !== "string") return;
    const told = JSON.parse(event.detail) as Partial<Record<keyof Work, unknown>>;
    work = {
      ...{ timers: Number(told.timers), slowTimers: Number(told.slowTimers), requests: Number(told.requests) },
      storage: Number(told.storage),
      started: told.started !== false,
      background: Array.isArray(told.background) ? told.background.map(String) : [],
      socket: typeof told.socket === "string" ? told.socket : "",
    };
    onWork?.();
  });
}

export function askWork(): Work {
  onWork = undefined;
  dispatchEvent(new Event(ASK_WORK));
  return work;
}

/** In a sandboxed frame no timer fires and no listener is called, not even ours. */
export function runsScripts(): boolean {
  return !matchMedia("(scripting: none)").matches;
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A page hears of scrolling only in a frame, so the next is waited for even if a busy machine is late with it. */
export function oweFrame(): void {
  isFrameOwed = window === top && document.visibilityState === "visible";
}

/** After the next frame is drawn. A frame that is out of sight draws none, so this is capped. */
export async function nextFrame(): Promise<void> {
  if (!runsScripts()) return;
  const longest = isFrameOwed && hasDrawn ? FOR_AN_OWED_FRAME_MS : FOR_A_FRAME_MS;
  isFrameOwed = false;
  await Promise.race([new Promise(requestAnimationFrame).then(() => (hasDrawn = true)), sleep(longest)]);
  await sleep(0);
}

/** Until a document has been drawn, the browser drops its input. */
export function takesInput(): boolean {
  return hasDrawn;
}

function animations(): Animation[] {
  return allRoots().flatMap((root) => root.getAnimations());
}

export function noteRunningAnimations(): void {
  runningBefore = new Set(animations());
}

function moves(effect: KeyframeEffect): boolean {
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => !ONLY_PAINT.test(name)));
}

/** What may come into sight or leave it by itself. What holds the target is left out, since the action is about it. */
export function underWay(target: Element | undefined): Element[] {
  const looping = [...runningBefore].flatMap(({ effect, playState }) => {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return [];
    return effect.target && effect.getTiming().iterations === Infinity && moves(effect) ? [effect.target] : [];
  });
  const loading = [...document.images].filter((image) => !image.complete && image.checkVisibility());
  return [...looping, ...loading].filter((element) => !holds(element, target ?? null));
}

/** Nothing that could move an element has happened for some frames, so watching one more would show nothing. */
export function isAtRest(): boolean {
  const mayMove = ({ effect, playState }: Animation) =>
    playState === "running" && effect instanceof KeyframeEffect && moves(effect);
  const loaded = document.readyState === "complete" && document.fonts.status === "loaded";
  return hasDrawn && loaded && restedFor() > AT_REST_MS && !animations().some(mayMove);
}

function placeOf(field: Element): string {
  const scrolled = field instanceof HTMLInputElement ? [] : [field.scrollLeft, field.scrollTop];
  return JSON.stringify([field.getBoundingClientRect(), scrolled]);
}

export function noteField(element: Element | undefined): void {
  fieldBefore = element && takesText(element) ? { element, place: placeOf(element), stirs } : undefined;
}

/** The action went into a field, and nothing has changed, started or moved since it began. */
export function isUnmoved(): boolean {
  const before = fieldBefore;
  if (before?.stirs !== stirs || before.element !== focusedElement()) return false;
  const isNew = (animation: Animation) => !runningBefore.has(animation);
  return before.place === placeOf(before.element) && !askWork().started && !movingAnimations().some(isNew);
}

/** No script listens to typing, and none has answered it. Then no frame can bring anything either. */
async function wentUnanswered(): Promise<boolean> {
  if (!fieldBefore || isHeard("typing")) return false;
  // Lets the tasks run that the input has queued.
  await sleep(0);
  return isUnmoved();
}

/** The page has been drawn since its load, has not changed, and has started nothing. Another frame would be the same. */
async function loadedStill(): Promise<boolean> {
  if (!afterLoad || beganAt() !== undefined) return false;
  await afterLoad.frame;
  return hasDrawn && afterLoad.stirs === stirs && !askWork().started && movingAnimations().length === 0;
}

/** Those that will end soon and that move, show or hide something that can be read or pressed. */
export function movingAnimations(): Animation[] {
  return animations().filter(({ effect, playState, currentTime }) => {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
    const left = Number(effect.getComputedTiming().endTime) - Number(currentTime);
    const matters = effect.target && (effect.target.textContent.trim() !== "" || effect.target.querySelector(CONTROLS));
    return left <= LONGEST_ANIMATION_MS && (matters ?? matches(effect.target, "slot, [part]")) && moves(effect);
  });
}

function workEnds(longest: number): Promise<unknown> {
  return Promise.race([new Promise<void>((resolve) => (onWork = resolve)), sleep(longest)]);
}

/** With `resumed`, the user has been waited for, and the limits start again. */
export async function settle(resumed = false): Promise<void> {
  const limits = beganAt() === undefined ? AFTER_LOAD_MS : AFTER_ACTION_MS;
  let answered = performance.now();
  let worked = answered;
  let storingSince: number | undefined;
  if (resumed) resumedAt = answered;
  // One limit for all of an action's rounds, since a long poll never ends.
  const start = Math.max(resumedAt, beganAt() ?? (loadedAt ??= answered));
  if (!runsScripts() || (await wentUnanswered()) || (await loadedStill())) return;
  for (;;) {
    const stirsBefore = stirs;
    await nextFrame();
    const { requests, timers, storage } = askWork();
    const now = performance.now();
    const moving = movingAnimations().filter((animation) => !runningBefore.has(animation));
    if (requests > 0 && now - start < limits.requests) {
      await workEnds(start + limits.requests - now);
      worked = answered = performance.now();
    } else if (timers > 0 && now - answered < limits.timers) {
      await workEnds(answered + limits.timers - now);
      worked = performance.now();
    } else if (storage > 0 && now - (storingSince ??= now) < limits.storage) {
      await workEnds(storingSince + limits.storage - now);
      worked = performance.now();
    } else if (moving.length > 0 && now - answered < limits.timers) {
      await Promise.race([Promise.allSettled(moving.map(({ finished }) => finished)), sleep(LONGEST_ANIMATION_MS)]);
      worked = performance.now();
    } else if (stirs === stirsBefore || now - worked > limits.drawing) {
      return;
    }
  }
}

/** For an action that seems to have done nothing: waits for a late effect, and says whether one came. */
export async function awaitLateEffect(): Promise<boolean> {
  const start = performance.now();
  const stirsBefore = stirs;
  while (runsScripts() && performance.now() - start < (askWork().slowTimers > 0 ? SLOW_TIMERS_MS : GRACE_MS)) {
    await Promise.all([nextChange(100), sleep(20)]);
    if (stirs !== stirsBefore || askWork().requests > 0) return true;
  }
  return false;
}

export function report(): ReturnType<typeof effects> & Pick<Work, "background" | "socket"> {
  const { background, socket } = askWork();
  return { ...effects(), background, socket };
}
