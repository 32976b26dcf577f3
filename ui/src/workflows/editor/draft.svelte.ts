import { createContext } from "svelte";
import type { DraftFlaw } from "../../protocol";
import { Task } from "../../task.svelte";
import { ask } from "../../transport";
import { keys, WorkflowFile, type Path, type Value } from "./file";
import type { Base, Kept } from "./kept";
import { dropStale } from "./stale";
import { around, place, type Span } from "./steps";

const MOST_UNDOS = 200;
/** In milliseconds. Typing in the file with no longer pause than this is undone as one. */
const PAUSE = 1000;

interface Moment {
  text: string;
  selected: Span | undefined;
}

/** `path` is of the step that has it, or else of the entry or the key. It is empty for the whole file. */
export interface Flaw extends DraftFlaw {
  path: Path;
}

/** A workflow being edited. Its text is all that there is: the forms read it, and change it in place. */
export class Draft {
  base = $state.raw<Base>({ edition: null, text: "" });
  text = $state("");
  selected = $state.raw<Span>();
  /** The selected step was just added, so it is too early to complain of it. */
  fresh = $state(false);
  flaws = $state.raw<Flaw[]>([]);
  /** What the last change did besides the obvious. */
  notice = $state("");
  /** Puts in what is being typed in a field. */
  pending = $state.raw<() => void>();
  typedFrom = $state<string>();
  readonly editing = new Task();
  readonly file = $derived(new WorkflowFile(this.text));
  readonly changed = $derived(this.text !== this.base.text || this.pending !== undefined);
  #past = $state.raw<Moment[]>([]);
  #future = $state.raw<Moment[]>([]);
  #queue: Promise<unknown> = Promise.resolve();
  #typedAt = 0;
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from it
  readonly #slips = new Map<string, string>();

  constructor({ base, text, typedFrom }: Kept) {
    [this.base, this.text, this.typedFrom] = [base, text, typedFrom];
  }

  get canUndo(): boolean {
    return this.#past.length > 0 || this.pending !== undefined;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Starts again from another revision. */
  adopt(base: Base) {
    [this.base, this.text, this.typedFrom, this.pending] = [base, base.text, undefined, undefined];
    [this.#past, this.#future, this.selected, this.notice] = [[], [], undefined, ""];
  }

  select(span: Span | undefined) {
    this.pending?.();
    [this.selected, this.fresh] = [span, false];
  }

  /** One change, which one undo takes back. */
  edit(change: (file: WorkflowFile) => void): Promise<boolean> {
    return this.#rewrite((file) => {
      change(file);
      return file.toString();
    });
  }

  /** An empty value takes the key out. */
  put(path: Path, value: Value | undefined): Promise<boolean> {
    return this.edit((file) => {
      if (value === undefined || value === "") file.remove(path);
      else file.set(path, value);
    });
  }

  /** Gives a plain step another line. */
  reword(path: Path, line: string): Promise<boolean> {
    return this.#rewrite((file) => {
      file.set("do" in keys(file.at(path)) ? [...path, "do"] : path, line);
      return this.#withoutStale(this.text, file.toString());
    });
  }

  /** Typing on the File side. */
  type(text: string) {
    this.typedFrom ??= this.text;
    if (Date.now() - this.#typedAt < PAUSE) this.text = text;
    else this.#become(text, this.#now());
    [this.#typedAt, this.selected, this.notice] = [Date.now(), undefined, ""];
    this.editing.problem = null;
  }

  /** Waits until all that was typed is in the text, and nothing stale is. */
  settle(): Promise<boolean> {
    return this.#inTurn(async () => {
      if (this.typedFrom === undefined || !this.file.data) return;
      const [before, typedFrom] = [this.#now(), this.typedFrom];
      this.typedFrom = undefined;
      this.#become(await this.#withoutStale(typedFrom, this.text), before);
    });
  }

  /** Back by -1, or forward again by 1. */
  travel(by: 1 | -1): Promise<boolean> {
    return this.#inTurn(() => {
      const [from, now] = [by < 0 ? this.#past : this.#future, this.#now()];
      const moment = from.at(-1);
      if (!moment) return;
      this.#past = by < 0 ? from.slice(0, -1) : [...this.#past, now];
      this.#future = by < 0 ? [...this.#future, now] : from.slice(0, -1);
      [this.text, this.selected, this.notice, this.#typedAt] = [moment.text, moment.selected, "", 0];
    });
  }

  async check(): Promise<Flaw[]> {
    const { text, file } = this;
    const { flaws } = await ask({ command: "check_draft", text }, "flaws");
    const placed = flaws.map((flaw) => {
      const path = flaw.line === null || !file.data ? [] : file.pathAt(flaw.line);
      return { ...flaw, path: around(file, path).at(-1)?.path ?? path.slice(0, 2) };
    });
    if (text === this.text) this.flaws = placed;
    return placed;
  }

  #rewrite(rewritten: (file: WorkflowFile) => string | Promise<string>): Promise<boolean> {
    return this.#inTurn(async () => {
      const [before, file] = [this.#now(), new WorkflowFile(this.text)];
      if (!file.data) throw new Error("The file cannot be read, so mend it on the File side first.");
      // What was held back of a new step is out of date by now.
      if (this.fresh) this.flaws = [];
      [this.notice, this.fresh] = ["", false];
      this.#become(await rewritten(file), before);
    });
  }

  async #withoutStale(before: string, text: string): Promise<string> {
    const file = new WorkflowFile(text);
    const places = (await dropStale(before, file, this.#slips)).map(place);
    if (places.length === 0) return text;
    const steps = places.length > 1 ? `Steps ${places.join(", ")} have` : `Step ${places.join()} has`;
    this.notice = `${steps} forgotten what was learned under the old words.`;
    return file.toString();
  }

  #now(): Moment {
    return { text: this.text, selected: this.selected };
  }

  #become(text: string, before: Moment) {
    if (text === before.text) return;
    [this.#past, this.#future] = [[...this.#past.slice(-MOST_UNDOS), before], []];
    [this.text, this.#typedAt] = [text, 0];
  }

  /** Some changes ask the Engine, and the next must see what came of them. */
  #inTurn(work: () => unknown): Promise<boolean> {
    this.pending?.();
    const done = this.#queue.then(() => this.editing.run(() => Promise.resolve(work())));
    this.#queue = done;
    return done;
  }
}

export const [getDraft, setDraft] = createContext<Draft>();
