import type { Modifiers, TabId, UserInput } from "../protocol";

type Deliver = (input: UserInput, tab?: TabId) => Promise<void>;

/** Delivers input in order, one at a time. What piles up behind a slow page is merged where that loses nothing. */
export class InputQueue {
  readonly #waiting: UserInput[] = [];
  /** What still waits when the user turns to another tab must not reach that one. */
  readonly #meantFor = new WeakMap<UserInput, TabId | undefined>();
  readonly #deliver: Deliver;
  readonly #front: () => TabId | undefined;
  #draining = false;

  constructor(deliver: Deliver, front: () => TabId | undefined) {
    this.#deliver = deliver;
    this.#front = front;
  }

  push(input: UserInput) {
    const last = this.#waiting.at(-1);
    if (last?.kind === "wheel" && input.kind === "wheel") {
      last.by = { x: last.by.x + input.by.x, y: last.by.y + input.by.y };
      return;
    }
    if (last?.kind === input.kind && (input.kind === "mouse_move" || input.kind === "resize")) this.#waiting.pop();
    if (input.kind !== "resize") this.#meantFor.set(input, this.#front());
    this.#waiting.push(input);
    if (!this.#draining) void this.#drain();
  }

  async #drain() {
    this.#draining = true;
    for (let input = this.#waiting.shift(); input; input = this.#waiting.shift()) {
      await this.#deliver(input, this.#meantFor.get(input));
    }
    this.#draining = false;
  }
}

export function modifiers(event: MouseEvent | KeyboardEvent): Modifiers {
  return { alt: event.altKey, control: event.ctrlKey, meta: event.metaKey, shift: event.shiftKey };
}

const OWN_KEYS = /^(Alt|AltGraph|Control|Meta|Super|Shift|CapsLock|Dead|Process|Unidentified)$/;

/**
 * The key to send to the page, if any. Pasting and composing arrive as text instead. A modifier alone is left out, or
 * switching windows with Alt+Tab would pause a run.
 */
export function pageKey(event: KeyboardEvent): string | undefined {
  // GTK has a key of its own for Shift+Tab, which WebKit cannot name.
  const key = event.code === "Tab" ? "Tab" : event.key;
  const pastes = event.ctrlKey || event.metaKey ? key.toLowerCase() === "v" : event.shiftKey && key === "Insert";
  // WebKit sends the key that ends a composition after its end, and only this code gives it away.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const composes = event.isComposing || event.keyCode === 229;
  return pastes || composes || OWN_KEYS.test(key) ? undefined : key;
}
