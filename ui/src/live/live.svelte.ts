import type { Event, LiveTab, SampleGoal, UserInput } from "../protocol";
import { Task } from "../task.svelte";
import { ask, send, sentence, subscribe } from "../transport";
import { InputQueue } from "./input";

/** The live tab as the window knows it. */
export class Live {
  tab = $state.raw<LiveTab>();
  samples = $state.raw<SampleGoal[]>([]);
  home = $state<string>();
  /** Why the last thing that the user did to the tab did not reach it. */
  refusal = $state<string | null>(null);
  /** What happened to the data folder at this start, until it is dismissed. */
  notice = $state<string | null>(null);
  /** Grows whenever the user may have changed the page by hand. */
  touches = $state(0);
  readonly opening = new Task();
  readonly input = new InputQueue((input) => this.deliver(input));
  #subscribed = false;
  readonly #onEvent: (event: Event) => void;

  constructor(onEvent: (event: Event) => void) {
    this.#onEvent = onEvent;
  }

  async open() {
    await this.opening.run(async () => {
      if (!this.#subscribed) await subscribe(this.#onEvent, (tab) => (this.tab = tab));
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
  async deliver(input: UserInput) {
    if (input.kind === "open" || input.kind === "mouse_down") this.refusal = null;
    try {
      await send({ command: "input", input });
      if (["mouse_up", "key_up", "text"].includes(input.kind)) this.touches += 1;
    } catch (error) {
      this.refusal = sentence(error);
    }
  }
}
