import type { BatchRequest, Command, Event, JsonValue, RowChoice, RunId, RunRequest, TabId } from "../protocol";
import { Run } from "../run/run.svelte";
import { Task } from "../task.svelte";
import { ask, notify, send, sentence } from "../transport";
import { Attachments } from "./attachments.svelte";
import { notification } from "./notification";
import { Recording } from "./recording.svelte";

/** One tab's chat: its runs, each following the one before. */
export class Conversation {
  runs = $state.raw<Run[]>([]);
  draft = $state("");
  /** The schema for the answer, which counts while `withSchema` is on. */
  schema = $state("");
  withSchema = $state(false);
  /** Runs that start here find and judge their steps, and do none. */
  dryRun = $state(false);
  /** Its tab is the one that shows. */
  inFront = false;
  readonly attachments = new Attachments();
  readonly sending = new Task();
  readonly recording: Recording;
  readonly running = $derived(this.runs.findLast((run) => !run.result));
  /** The run that has the tab: in a batch, the row's own. */
  readonly acting = $derived.by(() => {
    const row = this.running?.batch?.rowRun;
    return row && !row.result && (row.waiting || !this.running.waiting) ? row : this.running;
  });
  readonly paused = $derived(Boolean(this.running?.paused) || Boolean(this.acting?.paused));
  /** Nothing else can have the tab. */
  readonly busy = $derived.by(() => this.running !== undefined || this.recording.active);
  #lastBatch = $state.raw<{ run: RunId; request: BatchRequest }>();
  readonly reveal: () => void;
  readonly forget: (run: RunId) => void;
  readonly #tab: TabId;

  /** `reveal` brings the chat to the front. `forget` takes a deleted run out of every tab's chat. */
  constructor(tab: TabId, reveal: () => void, forget: (run: RunId) => void) {
    this.#tab = tab;
    this.recording = new Recording(tab);
    this.reveal = reveal;
    this.forget = forget;
  }

  readonly hear = (event: Event) => {
    const batch = this.running?.batch;
    if (batch && event.type === "run_started" && event.follows === this.running.id) batch.rowRun = new Run(event.run);
    const run = batch?.rowRun?.id === event.run ? batch.rowRun : this.#run(event.run);
    run.hear(event);
    const news = notification(event, run, run === batch?.rowRun);
    if (news) void this.#notify(news.title, news.body);
  };

  start(goal: string, options: Partial<Omit<RunRequest, "schema">> & { schema?: string } = {}): Promise<boolean> {
    return this.#begin(async () => {
      const schema = options.schema?.trim() ? parseSchema(options.schema) : undefined;
      const last = this.runs.at(-1);
      const follows = last?.batch ? undefined : last?.id;
      const request = inWindow({ dry_run: this.dryRun, ...options, goal, schema, follows });
      const run = await this.#started({ command: "start_run", request });
      run.files = request.files;
    }, options.trial === undefined);
  }

  startBatch(request: BatchRequest): Promise<boolean> {
    return this.#begin(async () => {
      const run = { ...request.run, dry_run: this.dryRun };
      const { id } = await this.#started({ command: "start_batch", request: { ...request, run } });
      this.#lastBatch = { run: id, request };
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

  /** In a batch, it is for the batch and its row alike. */
  async steer(command: "pause" | "resume" | "step_once" | "stop") {
    const run = this.running?.id;
    // A run that waits for an answer stands still already, and a pause would only make it ask again.
    if (run === undefined || (command === "pause" && this.acting?.pending)) return;
    await this.sending.run(() => send({ command, run }));
    // A run that has just ended by itself is no problem.
    if (!this.running) this.sending.problem = null;
  }

  /** Forgets one run, or all of them. */
  clear(id?: string) {
    this.runs = this.runs.filter((run) => id !== undefined && run.id !== id);
    this.sending.problem = null;
  }

  /** A step that is tried from the editor is shown there, and so not `inChat`. */
  async #begin(work: () => Promise<void>, inChat = true): Promise<boolean> {
    if (inChat) this.reveal();
    this.attachments.adding.problem = null;
    return !this.sending.busy && this.sending.run(work);
  }

  async #started(command: Command): Promise<Run> {
    return this.#run((await ask(command, "started", this.#tab)).run);
  }

  async #notify(title: string, body: string) {
    try {
      if (await notify(title, body, this.inFront)) this.reveal();
    } catch (error) {
      console.warn(`No notification: ${sentence(error)}`);
    }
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
    throw new Error(`The schema is not valid JSON. ${sentence(cause)}`, { cause });
  }
}
