import { tick } from "svelte";
import { ask, sentence } from "../transport";

/** Find in page. */
class Finding {
  showing = $state(false);
  text = $state("");
  found = $state.raw<{ index: number; total: number }>();
  problem = $state<string | null>(null);
  /** What was asked while a search was under way: how many matches to move by, or to search afresh. */
  #wanted: number | "afresh" | undefined;
  #busy = false;

  async open() {
    const wasClosed = !this.showing;
    this.showing = true;
    if (wasClosed) this.search();
    await tick();
    const field = document.querySelector<HTMLInputElement>("#find");
    field?.focus();
    field?.select();
  }

  close() {
    if (!this.showing) return;
    this.showing = false;
    this.search();
  }

  search() {
    this.#wanted = "afresh";
    void this.#work();
  }

  step(by: 1 | -1) {
    if (!this.showing) return void this.open();
    if (this.#wanted !== "afresh") this.#wanted = (this.#wanted ?? 0) + by;
    void this.#work();
  }

  // One at a time, so that a slow page is not searched for each letter and answers cannot cross.
  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    for (let wanted = this.#take(); wanted !== undefined; wanted = this.#take()) {
      const text = this.showing ? this.text : "";
      const index = wanted === "afresh" || !this.found ? null : this.found.index + wanted;
      try {
        const found = await ask({ command: "find_in_page", text, index }, "found");
        [this.found, this.problem] = [text === "" ? undefined : found, null];
      } catch (error) {
        [this.found, this.problem] = [undefined, sentence(error)];
      }
    }
    this.#busy = false;
  }

  #take() {
    const wanted = this.#wanted;
    this.#wanted = undefined;
    return wanted;
  }
}

export const finding = new Finding();
