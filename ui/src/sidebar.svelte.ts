// The sidebar's width. The user's own choice is kept for each of its two states, usual and wide.
import { untrack } from "svelte";
import { innerWidth } from "svelte/reactivity/window";

const NARROWEST = 360;
const LEAST_PAGE = 400;

class Sidebar {
  /** How many of the views that are showing need room. */
  wanting = $state(0);
  #chosen = $state({ usual: stored("usual"), wide: stored("wide") });
  #held = $state<"wide" | "usual">();
  readonly #state = $derived(this.#held ?? (this.wanting > 0 ? "wide" : "usual"));
  readonly #window = $derived(innerWidth.current ?? 0);

  readonly least = NARROWEST;
  readonly most = $derived(Math.max(NARROWEST, this.#window - LEAST_PAGE));
  readonly width = $derived.by(() => {
    const usual = this.#chosen.usual ?? Math.min(this.#window * 0.31, 480);
    return this.#within(this.#state === "wide" ? (this.#chosen.wide ?? Math.max(usual, this.#window / 2)) : usual);
  });

  /** While it is held, no view changes its width. */
  hold(holds: boolean) {
    this.#held = holds ? untrack(() => this.#state) : undefined;
  }

  /** With none, it follows the window again. */
  choose(width?: number) {
    this.#chosen[this.#state] = width === undefined ? undefined : this.#within(width);
    localStorage.setItem(`sidebar-${this.#state}`, String(this.#chosen[this.#state] ?? ""));
  }

  #within(width: number): number {
    return Math.round(Math.min(Math.max(width, this.least), this.most));
  }
}

function stored(state: string): number | undefined {
  return Number(localStorage.getItem(`sidebar-${state}`)) || undefined;
}

export const sidebar = new Sidebar();

/** For `$effect(widen)`: the sidebar is about half the window for as long as that effect lasts. */
export function widen(): () => void {
  untrack(() => (sidebar.wanting += 1));
  return () => {
    // A teardown reads the values from before the change that caused it, so the count is lowered afterwards.
    queueMicrotask(() => (sidebar.wanting -= 1));
  };
}
