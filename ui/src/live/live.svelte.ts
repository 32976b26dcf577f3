import type { Event, LiveTab, SampleGoal, TabId, TabStrip, UserInput } from "../protocol";
import { Task } from "../task.svelte";
import { ask, send, sentence, subscribe } from "../transport";
import { InputQueue } from "./input";

/** The tab in front, as the window knows it. */
export class Live {
  tab = $state.raw<LiveTab>();
  /** Which tab that is. */
  front = $state<TabId>();
  samples = $state.raw<SampleGoal[]>([]);
  home = $state<string>();
  /** Why the last thing that the user did to the tab did not reach it. */
  refusal = $state<string | null>(null);
  /** What happened to the data folder at this start, until it is dismissed. */
  notice = $state<string | null>(null);
  /** Grows whenever the user may have changed the page by hand. */
  touches = $state(0);
  /** Not while the next page asks for a password, whose form must show. */
  readonly failure = $derived(this.tab?.natives.popup ? undefined : this.tab?.failure);
  readonly opening = new Task();
  readonly input = new InputQueue(
    (input, tab) => this.deliver(input, tab),
    () => this.front,
  );
  #subscribed = false;
  readonly #onEvent: (event: Event) => void;
  readonly #onStrip: (strip: TabStrip) => void;

  constructor(onEvent: (event: Event) => void, onStrip: (strip: TabStrip) => void) {
    this.#onEvent = onEvent;
    this.#onStrip = onStrip;
  }

  async open() {
    await this.opening.run(async () => {
      if (!this.#subscribed) await subscribe(this.#onEvent, (tab) => (this.tab = tab), this.#onStrip);
      this.#subscribed = true;
      // Loading its page again is what brings a crashed tab back.
      if (this.tab?.problem && this.home !== undefined) await send({ command: "input", input: { kind: "reload" } });
      const welcome = await ask({ command: "open_live_tab" }, "welcome");
      if (this.home === undefined) this.notice = welcome.notice;
      this.samples = welcome.samples;
      this.home = welcome.practice_url;
    });
  }

  /** At once, ahead of the queue: a click that opened a dialog may be waiting for that dialog's answer. */
  async deliver(input: UserInput, tab?: TabId) {
    if (input.kind === "open" || input.kind === "mouse_down") this.refusal = null;
    try {
      await send({ command: "input", input }, tab);
      if (["mouse_up", "key_up", "text", "paste", "answer_popup"].includes(input.kind)) this.touches += 1;
    } catch (error) {
      this.refusal = sentence(error);
    }
  }
}
