// Carries the cause through timers and animation frames.

import { cause, enter, track, type Cause } from "./cause";
import { isCallable, wrap, type Callable } from "./wrap";

const SOON_MS = 1500;
const SLOW_MS = 5000;
/** A function that schedules itself again at this pace or slower is a clock or a poll. */
const PACE_OF_A_LOOP_MS = 100;
/** A faster interval that an action starts is an animation, unless it goes on for longer than this. */
const ANIMATION_MS = 1000;

/** By a timer's id, what ends the wait for it. */
type Ends = Map<unknown, (() => void) | undefined>;

let running: Callable | null = null;

function under(given: Cause, callback: Callable, end?: () => void): Callable {
  return function (this: unknown, ...args) {
    enter(given);
    running = callback;
    try {
      return callback.apply(this, args);
    } finally {
      running = null;
      end?.();
    }
  };
}

function finishTimer(ends: Ends, id: unknown): void {
  const end = ends.get(id);
  ends.delete(id);
  end?.();
}

function followOnce(schedule: string, cancels: string[]): Ends {
  const ends: Ends = new Map();
  wrap(window, schedule, (call, [callback, ...rest]) => {
    if (!isCallable(callback)) return call([callback, ...rest]);
    const delay = Number(rest[0]) || 0;
    const parent = cause();
    const loops = callback === running && delay >= PACE_OF_A_LOOP_MS;
    const child = { epoch: parent.epoch, depth: loops ? Infinity : parent.depth + 1 };
    const end = delay <= SLOW_MS ? track(delay <= SOON_MS ? "timers" : "slowTimers", child) : undefined;
    const finish = () => {
      finishTimer(ends, id);
    };
    const id = call([under(child, callback, finish), ...rest]);
    ends.set(id, end);
    return id;
  });
  for (const cancel of cancels) {
    wrap(window, cancel, (call, args) => {
      finishTimer(ends, args[0]);
      return call(args);
    });
  }
  return ends;
}

function followIntervals(ends: Ends): void {
  wrap(window, "setInterval", (call, [callback, ...rest]) => {
    if (!isCallable(callback)) return call([callback, ...rest]);
    const { epoch, depth } = cause();
    const delay = Number(rest[0]) || 0;
    const repeating = { epoch, depth: Infinity };
    if (epoch === 0 || delay >= PACE_OF_A_LOOP_MS) return call([under(repeating, callback), ...rest]);
    const end = track("timers", { epoch, depth: depth + 1 });
    // The browser runs no interval faster than this.
    let ticks = ANIMATION_MS / Math.max(delay, 4);
    const tick = () => {
      if (--ticks <= 0) finishTimer(ends, id);
    };
    const id = call([under(repeating, callback, tick), ...rest]);
    ends.set(id, end);
    return id;
  });
}

export function followTimers(): void {
  followIntervals(followOnce("setTimeout", ["clearTimeout", "clearInterval"]));
  followOnce("requestAnimationFrame", ["cancelAnimationFrame"]);
}
