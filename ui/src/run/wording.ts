// How the protocol's names are shown.
import Check from "@lucide/svelte/icons/check";
import CircleCheck from "@lucide/svelte/icons/circle-check";
import CircleQuestionMark from "@lucide/svelte/icons/circle-question-mark";
import CircleSlash from "@lucide/svelte/icons/circle-slash";
import CircleStop from "@lucide/svelte/icons/circle-stop";
import CircleX from "@lucide/svelte/icons/circle-x";
import FlaskConical from "@lucide/svelte/icons/flask-conical";
import Hand from "@lucide/svelte/icons/hand";
import Minus from "@lucide/svelte/icons/minus";
import X from "@lucide/svelte/icons/x";
import type { Level, Method, Question, Risk, Status, Verdict } from "../protocol";

interface Look {
  word: string;
  Icon: typeof Check;
  tone: "good" | "warn" | "bad" | "muted";
}

export const STATUS: Record<Status, Look> = {
  succeeded: { word: "Succeeded", Icon: CircleCheck, tone: "good" },
  unverified: { word: "Unverified", Icon: CircleQuestionMark, tone: "warn" },
  failed: { word: "Failed", Icon: CircleX, tone: "bad" },
  needs_user: { word: "Needs you", Icon: Hand, tone: "warn" },
  stopped: { word: "Stopped", Icon: CircleStop, tone: "muted" },
};

/** A dry run confirms nothing, which is no cause for a warning. */
export function ending({ status, reason_code }: { status: Status; reason_code: string | null }): Look {
  return reason_code === "dry_run" ? { word: "Dry run finished", Icon: FlaskConical, tone: "muted" } : STATUS[status];
}

export const VERDICT: Record<Verdict, Look> = {
  verified: { word: "Verified", Icon: Check, tone: "good" },
  no_effect: { word: "No effect", Icon: CircleSlash, tone: "warn" },
  failed: { word: "Failed", Icon: X, tone: "bad" },
  unverified: { word: "Unverified", Icon: CircleQuestionMark, tone: "warn" },
  skipped: { word: "Not done", Icon: Minus, tone: "muted" },
};

export const RISK: Record<Risk, string> = {
  spend: "This may spend money",
  delete: "This may delete something",
  send: "This may send something to others",
  account: "This may change an account",
  sign_out: "This may sign you out",
  upload: "This uploads a file",
  form: "This sends a form",
  settings: "This is an account or settings page",
  leak: "This carries text to another site",
  private_address: "This reaches a private address",
};

export const LEVEL: Record<Level, { word: string; about: string }> = {
  careful: {
    word: "Careful",
    about: "Tiller asks as at Normal, and also before every form that it sends and every account or settings page.",
  },
  normal: {
    word: "Normal",
    about: "Tiller asks before it spends, deletes, sends to others, changes an account, signs out or uploads.",
  },
  off: { word: "Off", about: "Tiller never asks. A page that misleads the model can make it pay, send or delete." },
};

export const QUESTION: Record<Question, string> = {
  what_next: "What next?",
  which_element: "Which element?",
  which_state: "Which state?",
  what_data: "What data?",
};

/** Cheapest first. */
export const METHOD: Record<Method, string> = {
  memory: "What Tiller has seen before",
  dom: "Plain steps and exact names",
  locator: "The closest match on the page",
  model: "Your model, reading the page",
  vision: "Your model, given a screenshot",
  strategist: "A stronger model, when stuck",
  human: "A question to you",
};

export const METHODS = Object.keys(METHOD) as Method[];
