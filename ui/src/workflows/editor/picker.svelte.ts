import type { Aim, Pickable, Point, Reply } from "../../protocol";
import { Task } from "../../task.svelte";
import { ask } from "../../transport";

export type Picked = Extract<Reply, { reply: "picked" }>;

/** Picking an element of the live tab: by the pointer over its picture, or from a list in the editor. */
class Picker {
  aim = $state.raw<Aim>();
  search = $state("");
  elements = $state.raw<Pickable[]>();
  more = $state(0);
  /** What is outlined. */
  active = $state.raw<Pickable>();
  readonly listing = new Task();
  readonly taking = new Task();
  #answer?: (picked: Picked | undefined) => void;
  #pointer?: Point;
  #asking = false;
  #lists = 0;

  /** Gives nothing if the user thinks better of it. */
  pick(aim: Aim): Promise<Picked | undefined> {
    this.end();
    [this.aim, this.search, this.elements, this.more] = [aim, "", undefined, 0];
    this.taking.problem = null;
    void this.list();
    return new Promise((resolve) => (this.#answer = resolve));
  }

  end(picked?: Picked) {
    this.#answer?.(picked);
    [this.aim, this.active, this.#answer, this.#pointer] = [undefined, undefined, undefined, undefined];
  }

  list(): Promise<boolean> {
    const [{ aim, search }, nth] = [this, (this.#lists += 1)];
    return this.listing.run(async () => {
      const found = aim && (await ask({ command: "list_elements", aim, search }, "elements"));
      if (!found || nth !== this.#lists || aim !== this.aim) return;
      [this.elements, this.more] = [found.elements, found.more];
      if (search || !this.#pointer) this.active = search ? found.elements[0] : undefined;
    });
  }

  /** In shares of the picture. Only the newest place is asked about, and one at a time. */
  async hover(at: Point | undefined) {
    this.#pointer = at;
    if (!at) this.active = undefined;
    if (this.#asking) return;
    this.#asking = true;
    for (let asked: Point | undefined; this.#pointer && this.#pointer !== asked;) {
      const now = (asked = this.#pointer);
      await this.listing.run(async () => {
        const under = await this.#under(now);
        if (this.#pointer) this.active = under;
      });
    }
    this.#asking = false;
  }

  /** An element of the list, or the one at a place in the picture. */
  take(which: Pickable | Point): Promise<boolean> {
    const { aim } = this;
    return this.taking.run(async () => {
      const element = "id" in which ? which : await this.#under(which);
      if (!element) throw new Error("Nothing there will do for this. What will is outlined as you point at it.");
      const picked = aim && (await ask({ command: "pick_element", aim, id: element.id }, "picked"));
      if (aim === this.aim) this.end(picked);
    });
  }

  async #under(at: Point): Promise<Pickable | undefined> {
    return this.aim && (await ask({ command: "element_at", aim: this.aim, at }, "elements")).elements[0];
  }
}

export const picker = new Picker();
