import { createContext } from "svelte";
import type { Command, Reply, WorkflowSummary } from "../protocol";
import { Task } from "../task.svelte";
import { ask, send } from "../transport";
import { keptDraft, unedited, type Kept } from "./editor/kept";

export type Shown = Extract<Reply, { reply: "workflow" }>;

/** The saved workflows, and which of them the Workflows view has open. */
export class Library {
  workflows = $state.raw<WorkflowSummary[]>();
  opened = $state<string>();
  /** What the editor was opened with, while it is open. Edits that were never saved open it again at the next start. */
  editing = $state.raw<Kept | undefined>(keptDraft());
  unsaved = this.editing !== undefined;
  readonly loading = new Task();
  readonly #reveal: () => void;

  /** `reveal` brings the Workflows view to the front. */
  constructor(reveal: () => void) {
    this.#reveal = reveal;
  }

  load(): Promise<boolean> {
    return this.loading.run(async () => {
      this.workflows = (await ask({ command: "list_workflows" }, "workflows")).workflows;
    });
  }

  find(name: string): WorkflowSummary | undefined {
    return this.workflows?.find((workflow) => workflow.name === name);
  }

  open(name: string) {
    this.opened = name;
    if (!this.unsaved) this.editing = undefined;
    this.#reveal();
  }

  edit(shown: Shown) {
    this.editing = unedited(shown);
  }

  /** An empty workflow that starts on the page at `url`. */
  create(url: string | undefined) {
    let name = "new-workflow";
    for (let nth = 2; this.find(name); nth += 1) name = `new-workflow-${nth}`;
    const start = url && /^https?:/.test(url) && !/\{[{%]/.test(url) ? `url: ${JSON.stringify(url)}\n` : "";
    const text = `format: 1\nname: ${name}\n${start}steps: []\n`;
    this.editing = { base: { edition: null, text }, text };
  }

  closeEditor(opened: string | undefined) {
    [this.editing, this.unsaved, this.opened] = [undefined, false, opened];
  }

  /** For the commands that save a workflow and answer with it. */
  async save(command: Command): Promise<WorkflowSummary> {
    const { workflow } = await ask(command, "workflow");
    await this.load();
    return workflow;
  }

  async rename(name: string, to: string) {
    const before = this.workflows ?? [];
    await send({ command: "rename_workflow", name, to });
    await this.load();
    // The Engine may have tidied the name.
    this.opened = (this.find(to) ?? this.workflows?.find((now) => before.every((old) => old.name !== now.name)))?.name;
  }

  /** Undoes that revision and no other: another program may have saved a newer one. */
  async undo(name: string, revision: number) {
    await this.load();
    if (this.find(name)?.revision !== revision) throw new Error(`Revision ${revision} is no longer the current one.`);
    await this.save({ command: "undo_revision", name });
  }
}

export const [getLibrary, setLibrary] = createContext<Library>();
