import { sentence } from "./transport";

/** Something that a control has asked of the Engine: whether it is under way, and why it failed. */
export class Task {
  busy = $state(false);
  problem = $state<string | null>(null);

  /** Gives whether the work succeeded. */
  async run(work: () => Promise<unknown>): Promise<boolean> {
    this.busy = true;
    this.problem = null;
    try {
      await work();
      return true;
    } catch (error) {
      this.problem = sentence(error);
      return false;
    } finally {
      this.busy = false;
    }
  }
}
