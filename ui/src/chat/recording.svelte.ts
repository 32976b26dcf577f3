import type { TabId } from "../protocol";
import { ask, send } from "../transport";
import type { Library } from "../workflows/library.svelte";

/** The chore that the user is doing by hand in the live tab. */
export class Recording {
  active = $state(false);
  steps = $state.raw<string[]>([]);
  readonly #tab: TabId;

  constructor(tab: TabId) {
    this.#tab = tab;
  }

  async start() {
    ({ active: this.active, steps: this.steps } = await ask({ command: "start_recording" }, "recording", this.#tab));
  }

  async refresh() {
    const { active, steps } = await ask({ command: "show_recording" }, "recording", this.#tab);
    // An answer that was overtaken by Save or Discard must not bring the recording back.
    if (this.active) [this.active, this.steps] = [active, steps];
  }

  async save(name: string, library: Library) {
    const workflow = await library.save({ command: "save_recording", name });
    this.active = false;
    library.open(workflow.name);
  }

  async discard() {
    await send({ command: "discard_recording" }, this.#tab);
    this.active = false;
  }
}
