// Tells the work that an action caused from the work that was running anyway.
//
// Every wrapped callback runs under the cause that scheduled it. A cause stays current until the next task, so
// it survives `await`. Code with no known cause counts as the action's: losing the thread means waiting longer.

import { listenForGood } from "../lasting";
import { CustomEvent, dispatch, parseUrl, stringify } from "./builtins";
import { ASK_WORK, BEGIN, CAUSED_BY_BACKGROUND, IS_BACKGROUND, WORK, type Work } from "../signals";

export interface Cause {
  /** 0 is the page's load; each action adds one. */
  epoch: number;
  /** How many timers lie between the action and this code. Endless for something that repeats. */
  depth: number;
}

export type WorkKind = "timers" | "slowTimers" | "requests" | "storage";

export const BACKGROUND: Cause = { epoch: -1, depth: Infinity };
const DEEPEST = 4;
const MOST_ADDRESSES = 200;

let epoch = 0;
let current: Cause | null = null;
let work = noWork();
const caused = new Set<string>();

function noWork(): Work {
  return { timers: 0, slowTimers: 0, requests: 0, storage: 0, started: false, background: [], socket: "" };
}

const nextTask = new MessageChannel();
const postToNextTask = nextTask.port2.postMessage.bind(nextTask.port2);
let entries = 0;
nextTask.port1.onmessage = ({ data }) => {
  if (data === entries) current = null;
};

export function cause(): Cause {
  return current ?? { epoch, depth: 0 };
}

export function enter(entered: Cause | null): void {
  current = entered;
  postToNextTask(++entries);
}

export function isBackground(given: Cause): boolean {
  return given.epoch !== epoch || (epoch === 0 && given.depth > DEEPEST);
}

function announce(): void {
  dispatch(new CustomEvent(WORK, { detail: stringify(work) }));
}

/** Counts a piece of work if the action is waiting for it. The function returned ends it. */
export function track(kind: WorkKind, given: Cause): () => void {
  if (given.epoch !== epoch || given.depth > DEEPEST) return () => undefined;
  const counted = work;
  let open = true;
  counted[kind]++;
  counted.started = true;
  return () => {
    if (!open) return;
    open = false;
    if (--counted[kind] === 0 && counted === work) announce();
  };
}

export function noteRequest(address: string, given: Cause): void {
  const url = parseUrl(address, document.baseURI);
  if (!url) return;
  url.hash = "";
  // One address can serve both a poll and the action, as with GraphQL. Then it counts as the action's.
  if (!isBackground(given) && caused.size < MOST_ADDRESSES) caused.add(url.href);
  work.background = work.background.filter((other) => other !== url.href).slice(-MOST_ADDRESSES);
  if (!caused.has(url.href)) work.background.push(url.href);
}

/** A message's answer cannot be waited for, since none need come. */
export function notePosted(given: Cause): void {
  work.started ||= !isBackground(given);
}

export function noteSocket(address: string): void {
  work.socket = address;
}

export function followCauses(): void {
  listenForGood(BEGIN, () => {
    epoch++;
    current = null;
    work = noWork();
    caused.clear();
  });
  listenForGood(ASK_WORK, announce);
  listenForGood(IS_BACKGROUND, (event) => {
    if (isBackground(cause())) event.preventDefault();
  });
  listenForGood(CAUSED_BY_BACKGROUND, (event) => {
    enter(event instanceof CustomEvent && event.detail === true ? BACKGROUND : null);
  });
  // Input outranks other tasks, so it can arrive while a poll's cause is still current.
  const inputs = ["pointerdown", "pointerup", "pointermove", "click", "keydown", "keyup", "beforeinput", "input"];
  for (const type of [...inputs, "change", "drop"]) {
    listenForGood(type, (event) => (current = event.isTrusted ? null : current));
  }
}
