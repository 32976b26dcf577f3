import type { BatchRequest, Command, Event, JsonValue, RowChoice, RunId, RunRequest } from "../protocol";
import { Run } from "../run/run.svelte";
import { Task } from "../task.svelte";
import { ask, send } from "../transport";
import { Recording } from "./recording.svelte";

/** The sidebar's chat: runs in the live tab, each following the one before. */
export class Conversation {
  runs = $state.raw<Run[]>([]);
  draft = $state("");
  readonly sending = new Task();
  readonly recording = new Recording();
  readonly running = $derived(this.runs.findLast((run) => !run.result));
  /** The run that has the tab: in a batch, the row's own. */
  readonly acting = $derived.by(() => {
    const row = this.running?.batch?.rowRun;
    return row && !row.result && (row.waiting || !this.running.waiting) ? row : this.running;
  });
  /** Nothing else can have the tab. */
  readonly busy = $derived(this.running !== undefined || this.recording.active);
  #lastBatch = $state.raw<{ run: RunId; request: BatchRequest }>();
  readonly #reveal: () => void;

  /** `reveal` brings the chat to the front. */
  constructor(reveal: () => void) {
    this.#reveal = reveal;
  }

  readonly hear = (event: Event) => {
    const batch = this.running?.batch;
    if (batch && event.type === "run_started" && event.follows === this.running.id) batch.rowRun = new Run(event.run);
    (batch?.rowRun?.id === event.run ? batch.rowRun : this.#run(event.run)).hear(event);
  };

  start(goal: string, options: Partial<Omit<RunRequest, "schema">> & { schema?: string } = {}): Promise<boolean> {
    return this.#begin(async () => {
      const schema = options.schema?.trim() ? parseSchema(options.schema) : undefined;
      const last = this.runs.at(-1);
      const request = inWindow({ ...options, goal, schema, follows: last?.batch ? undefined : last?.id });
      await this.#started({ command: "start_run", request });
    });
  }

  startBatch(request: BatchRequest): Promise<boolean> {
    return this.#begin(async () => {
      this.#lastBatch = { run: await this.#started({ command: "start_batch", request }), request };
    });
  }

  /** How to take a batch up again, if it is the last that this window started. */
  continuation(run: Run): ((rows: RowChoice) => void) | undefined {
    const last = this.#lastBatch;
    if (last?.run !== run.id || this.busy) return undefined;
    return (rows) => void this.startBatch({ ...last.request, rows, again: [], limit: undefined });
  }

  record(): Promise<boolean> {
    return this.#begin(() => this.recording.start());
  }

  /** While a goal runs, words answer its question if it has one, and otherwise correct it. */
  tell(run: Run, text: string): Promise<boolean> {
    const id = run.question?.id;
    return this.sending.run(() =>
      send(
        id === undefined
          ? { command: "correct", run: run.id, text }
          : { command: "answer", run: run.id, id, answer: { kind: "text", text } },
      ),
    );
  }

  /** Forgets one run, or all of them. */
  clear(id?: string) {
    this.runs = this.runs.filter((run) => id !== undefined && run.id !== id);
    this.sending.problem = null;
  }

  async #begin(work: () => Promise<void>): Promise<boolean> {
    this.#reveal();
    return !this.sending.busy && this.sending.run(work);
  }

  async #started(command: Command): Promise<RunId> {
    return this.#run((await ask(command, "started")).run).id;
  }

  // A run's first event can overtake the reply that names it, so either may be the first news of it.
  #run(id: string): Run {
    const known = this.runs.find((run) => run.id === id);
    if (known) return known;
    const run = new Run(id);
    this.runs = [...this.runs, run];
    return run;
  }
}

/** A run in the live tab, with the user there to ask. */
export function inWindow(request: Partial<RunRequest>): RunRequest {
  const plain = { goal: "", files: [], allow_sites: [], dry_run: false, no_learn: false };
  return { ...plain, ...request, live: true, attended: true, approve: "ask" };
}

function parseSchema(text: string): JsonValue {
  try {
    return JSON.parse(text) as JsonValue;
  } catch (cause) {
    throw new Error(`The schema is not valid JSON. ${cause instanceof Error ? cause.message : ""}`, { cause });
  }
}
