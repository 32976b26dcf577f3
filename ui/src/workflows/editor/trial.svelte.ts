import { createContext } from "svelte";
import type { Conversation } from "../../chat/conversation.svelte";
import { fileName } from "../../format";
import type { ParameterSummary } from "../../protocol";
import type { Run } from "../../run/run.svelte";
import { Task } from "../../task.svelte";
import { ask } from "../../transport";
import type { Draft } from "./draft.svelte";
import { keys, text, WorkflowFile, type Value } from "./file";
import { around, kindOf, long, place, type Span } from "./steps";
import { heading } from "./wording";

/** Steps that are cut out of the draft, and lack only values. */
interface Cutting {
  name: string;
  title: string;
  file: WorkflowFile;
  loops: number;
  needs: ParameterSummary[];
}

/** Trying the selected steps in the live tab, as a workflow of their own that is never saved. */
export class Trial {
  run = $state.raw<Run>();
  /** Set while the user is asked for values. */
  asking = $state.raw<Cutting>();
  /** What the user has given, for the next try too. */
  readonly values = $state<Record<string, string>>({});
  readonly task = new Task();
  readonly #draft: Draft;
  readonly #conversation: () => Conversation;

  constructor(draft: Draft, conversation: () => Conversation) {
    this.#draft = draft;
    this.#conversation = conversation;
  }

  get possible(): boolean {
    return !this.#conversation().busy && !this.task.busy;
  }

  close() {
    [this.run, this.asking, this.task.problem] = [undefined, undefined, null];
  }

  begin(): Promise<boolean> {
    this.close();
    return this.task.run(async () => {
      await this.#draft.settle();
      if (!this.#draft.selected) return;
      const cutting = await cutOut(new WorkflowFile(this.#draft.text), this.#draft.selected);
      const lacking = cutting.needs.filter((need) => need.default === null);
      for (const { name } of lacking) this.values[name] ??= "";
      if (lacking.length > 0) this.asking = cutting;
      else await this.#start(cutting);
    });
  }

  /** Once the values are given. */
  proceed(cutting: Cutting): Promise<boolean> {
    return this.task.run(() => this.#start(cutting));
  }

  async #start({ name, title, file, loops, needs }: Cutting) {
    const given = (need: ParameterSummary) => need.default ?? this.values[need.name] ?? "";
    const values = Object.fromEntries(needs.map((it) => [it.name, it.file ? fileName(given(it)) : given(it)]));
    for (const need of needs) file.set(["parameters", need.name], null);
    const conversation = this.#conversation();
    const started = await conversation.start(title, {
      workflow: { name, revision: null, values },
      trial: { text: file.toString(), first_items: loops },
      files: needs.filter((need) => need.file).map(given),
      dry_run: false,
    });
    if (!started) throw new Error(conversation.sending.problem ?? "The tab is busy, so try again in a moment.");
    [this.asking, this.run] = [undefined, conversation.runs.at(-1)];
  }
}

/** The steps, inside those of their loops whose items they use. */
async function cutOut(whole: WorkflowFile, { list, index, count }: Span): Promise<Cutting> {
  const paths = Array.from({ length: count }, (_, nth) => [...list, index + nth]);
  const name = text(whole.at(["name"]));
  const file = new WorkflowFile("format: 1\nname: trial\n");
  const said = JSON.stringify(paths.map((path) => whole.at(path)));
  const namesState = Object.keys(keys(whole.at(["states"]))).some((state) => said.includes(JSON.stringify(state)));
  if (namesState) file.set(["states"], whole.copy(["states"]) ?? null);

  const needsOf = async (steps: Value[]) => {
    file.remove(["steps"]);
    file.splice(["steps"], 0, 0, ...steps);
    return (await ask({ command: "list_needs", text: file.toString() }, "needs")).needs;
  };
  let needs = await needsOf(paths.map((path) => whole.copy(path) ?? ""));
  let loops = 0;
  for (const { path, step } of around(whole, list).reverse()) {
    const [kind, own] = [kindOf(step), (key: string) => whole.copy([...path, key])];
    if (kind !== "for_each" && kind !== "repeat") continue;
    if (!needs.some((need) => need.name === "loop" || need.name === step.for_each)) continue;
    const head =
      kind === "repeat"
        ? { for_each: "round_", in: ["1"] }
        : { for_each: own("for_each"), rows: own("rows"), in: own("in") };
    needs = await needsOf([
      { ...head, at_most: kind === "repeat" ? undefined : own("at_most"), steps: file.copy(["steps"]) },
    ]);
    loops += 1;
  }

  const declared = needs.map((need) => {
    const parameter = whole.at(["parameters", need.name]);
    const {
      label,
      file,
      default: usual,
    } = typeof parameter === "string" ? keys({ default: parameter }) : keys(parameter);
    // A recorded file is only a name: a run may upload nothing but what is chosen for it.
    const isFile = need.file || file === "true";
    return {
      ...need,
      label: text(label) || need.label,
      file: isFile,
      default: isFile || typeof usual !== "string" ? null : usual,
    };
  });
  const first = [...list, index];
  const title =
    count > 1
      ? `Try ${count} steps of ${name}, from step ${place(first)}`
      : `Try step ${place(first)} of ${name}: ${heading(long(whole.at(first)))
          .join(" ")
          .trim()}`;
  return { name, title, file, loops, needs: declared };
}

export const [getTrial, setTrial] = createContext<Trial>();
