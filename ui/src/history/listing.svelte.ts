import type { RunFilter, RunSummary } from "../protocol";
import { Task } from "../task.svelte";
import { ask } from "../transport";

const PAGE = 100;

/** The runs that fit a filter. Only those near what is in sight are held. */
export class Listing {
  /** The answer that is showing. It stays until the next one comes, so that typing does not blank the list. */
  found = $state.raw<{ filter: RunFilter; total: number; offset: number; runs: RunSummary[] }>();
  readonly task = new Task();
  #filter: RunFilter = {};
  #offset = 0;
  #outdated = false;
  #asking = false;

  at(index: number): RunSummary | undefined {
    return this.found?.runs[index - this.found.offset];
  }

  /** With the same filter, reads the same place again. */
  search(filter: RunFilter) {
    if (filter !== this.#filter) this.#offset = 0;
    this.#filter = filter;
    void this.load();
  }

  /** Holds the page that `first` is on, the one before and the one after. */
  sight(first: number) {
    const offset = Math.max(0, Math.floor(first / PAGE) - 1) * PAGE;
    if (offset === this.#offset) return;
    this.#offset = offset;
    void this.load();
  }

  /** One question at a time: whatever was typed or scrolled past meanwhile is never asked for. */
  async load() {
    this.#outdated = true;
    if (this.#asking) return;
    this.#asking = true;
    while (this.#outdated) {
      this.#outdated = false;
      const [filter, offset] = [this.#filter, this.#offset];
      await this.task.run(async () => {
        const { runs, total } = await ask({ command: "list_runs", filter, offset, limit: 3 * PAGE }, "runs");
        this.found = { filter, total, offset, runs };
      });
    }
    this.#asking = false;
  }
}
