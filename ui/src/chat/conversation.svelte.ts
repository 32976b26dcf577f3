import type { Event, JsonValue } from "../protocol";
import { Run } from "../run/run.svelte";
import { Task } from "../task.svelte";
import { ask, send } from "../transport";

/** The sidebar's chat: runs in the live tab, each following the one before. */
export class Conversation {
  runs = $state.raw<Run[]>([]);
  draft = $state("");
  readonly sending = new Task();
  readonly running = $derived(this.runs.findLast((run) => !run.result));

  readonly hear = (event: Event) => {
    this.#run(event.run).hear(event);
  };

  start(goal: string, options: { url?: string; schema?: string }): Promise<boolean> {
    return this.sending.run(async () => {
      const request = {
        goal,
        url: options.url,
        schema: options.schema?.trim() ? parseSchema(options.schema) : undefined,
        follows: this.runs.at(-1)?.id,
        live: true,
        attended: true,
        approve: "ask" as const,
        files: [],
        dry_run: false,
        no_learn: false,
      };
      this.#run((await ask({ command: "start_run", request }, "started")).run);
    });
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

  // A run's first event can overtake the reply that names it, so either may be the first news of it.
  #run(id: string): Run {
    const known = this.runs.find((run) => run.id === id);
    if (known) return known;
    const run = new Run(id);
    this.runs = [...this.runs, run];
    return run;
  }
}

function parseSchema(text: string): JsonValue {
  try {
    return JSON.parse(text) as JsonValue;
  } catch (cause) {
    throw new Error(`The schema is not valid JSON. ${cause instanceof Error ? cause.message : ""}`, { cause });
  }
}
