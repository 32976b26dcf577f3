// The two worlds share the DOM and nothing else, so they talk through synchronous events on the window.
// A page can forge these. They only ever decide how long to wait and what counts as noise, or do what it could itself.

/** Isolated to main: an action starts now. */
export const BEGIN = "tiller:begin";
/** Isolated to main: cancelled if the code that is running is background work. */
export const IS_BACKGROUND = "tiller:is-background";
/** Isolated to main: answered with `WORK`. */
export const ASK_WORK = "tiller:ask-work";
/** Main to isolated, with a `Work` as JSON. Also sent whenever a piece of the action's work ends. */
export const WORK = "tiller:work";
/** Main to isolated: the event's `relatedTarget` listens for clicks. */
export const CLICKABLE = "tiller:clickable";
/** Main to isolated: the event's `relatedTarget` has been given a closed shadow root. */
export const HOST = "tiller:host";
/** Main to isolated: a script scrolls the event's `relatedTarget`, or works it if it is a player. */
export const MOVED = "tiller:moved";
/** Main to isolated: a script scrolls whatever is around the event's `relatedTarget`. */
export const BROUGHT_INTO_VIEW = "tiller:brought-into-view";
/** Isolated to main, with true or false: whether background work caused the listeners that run next. */
export const CAUSED_BY_BACKGROUND = "tiller:caused-by-background";
/** Main to isolated, with the text: a script writes to the clipboard. */
export const COPIED = "tiller:copied";
/** Isolated to main, with a `Sense`: cancelled if a script listens for one of its events. */
export const IS_HEARD = "tiller:is-heard";

export const HEARD_BY = {
  typing: ["keydown", "keypress", "keyup", "beforeinput", "textInput", "input", "selectionchange"],
  hover: ["over", "enter", "move", "out", "leave"].flatMap((way) => [`mouse${way}`, `pointer${way}`]),
  press: ["click", "mousedown", "mouseup", "pointerdown", "pointerup", "focus", "focusin"],
  editing: ["change", "blur", "focusout", "select"],
  sending: ["submit", "formdata", "navigate"],
  leaving: ["pagehide", "visibilitychange", "beforeunload", "unload", "freeze"],
};
export type Sense = keyof typeof HEARD_BY;

/** What the current action (or the page's load) has started and not finished. */
export interface Work {
  /** Timers and frames that are due soon. */
  timers: number;
  /** Timers that are too far off to wait for, unless nothing else has happened. */
  slowTimers: number;
  requests: number;
  /** Work in a database or a cache, on a file, or with a cipher. */
  storage: number;
  /** It has started any of these at all, or posted a message. */
  started: boolean;
  /** Addresses that background work has asked for meanwhile. */
  background: string[];
  /** The action has sent a message on a WebSocket to this address. */
  socket: string;
}
