// Folds a run's events into what is drawn. A live run and a past one take the same path.
import { Batch } from "../batch/batch.svelte";
import type {
  Approval,
  Attempt,
  BatchPreview,
  Decision,
  Event,
  Mark,
  Moment,
  RunId,
  RunResult,
  UserAnswer,
  UserQuestion,
} from "../protocol";
import { ask } from "../transport";

export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;

/** Events never change, so they are held raw: a long run would otherwise make each of their fields reactive. */
export class Step {
  readonly kind = "step";
  readonly number: number;
  observation = $state.raw<EventOf<"observation">>();
  /** The reasoning so far, while a model writes it. */
  thinking = $state("");
  reasoning = $state.raw<EventOf<"reasoning">>();
  action = $state.raw<EventOf<"action">>();
  verification = $state.raw<EventOf<"verification">>();
  attempts = $state.raw<Attempt[]>([]);
  pictures = $state.raw<Partial<Record<Moment, string>>>({});

  constructor(number: number) {
    this.number = number;
  }
}

export interface ApprovalEntry {
  kind: "approval";
  approval: Approval;
  /** The rows that a batch's approval is for. */
  plan?: () => BatchPreview;
  decision?: Decision;
  reason?: string | null;
}

export interface QuestionEntry {
  kind: "question";
  question: UserQuestion;
  answer?: UserAnswer;
}

export type Remark = EventOf<"notice" | "replaying" | "revised" | "drift">;

export type Entry =
  | Step
  | ApprovalEntry
  | QuestionEntry
  | { kind: "remark"; remark: Remark }
  | { kind: "correction"; text: string }
  | { kind: "by_hand"; steps: string[] }
  | { kind: "rows" };

/** What the run can be saved as. With a revision, it has been. */
export interface Lesson {
  name: string;
  revision: number | null;
}

export interface Highlight {
  mark: Mark;
  waiting?: boolean;
  label?: string;
}

/** No event costs more in a long run than in a short one. */
export class Run {
  readonly id: RunId;
  start = $state.raw<EventOf<"run_started">>();
  entries = $state<Entry[]>([]);
  /** The attempts that belong to no step. */
  attempts = $state.raw<Attempt[]>([]);
  extracted = $state.raw<EventOf<"extracted">>();
  howTo = $state.raw<EventOf<"how_to">>();
  result = $state.raw<RunResult>();
  lesson = $state.raw<Lesson>();
  batch = $state.raw<Batch>();
  paused = $state(false);

  steps = $state<Step[]>([]);
  /** Those that this window gave it. */
  files = $state.raw<string[]>([]);
  /** It was started as a saved workflow, so its goal is only a title. */
  workflow = $state(false);
  /** So far. One unknown price makes the whole unknown. */
  cost = $state<number | null>(0);
  #lastCard = $state.raw<ApprovalEntry | QuestionEntry>();

  /** The approval or question that the run cannot go on without. */
  readonly pending = $derived.by(() => {
    const last = this.#lastCard;
    const settled = last?.kind === "approval" ? last.decision : last?.answer;
    return (this.result ?? settled) ? undefined : last;
  });

  /** The pending question, if words can answer it. */
  readonly question = $derived.by(() => {
    const asked = this.pending?.kind === "question" ? this.pending.question : undefined;
    return asked?.kind === "ask" || asked?.kind === "element" ? asked : undefined;
  });

  readonly waiting = $derived(this.paused || this.pending !== undefined);

  /** What to outline over the live tab. */
  readonly highlights = $derived.by((): Highlight[] => {
    const { pending } = this;
    if (pending?.kind === "question") {
      return pending.question.choices.map(({ element }, index) => ({
        mark: element,
        waiting: true,
        label: `${index + 1}`,
      }));
    }
    const step = this.steps.at(-1);
    const mark = pending ? pending.approval.element : !step?.verification && step?.action?.element;
    return mark && !this.paused ? [{ mark, waiting: pending !== undefined }] : [];
  });

  constructor(id: RunId, events: Event[] = []) {
    this.id = id;
    for (const event of events) this.hear(event);
  }

  static async past(id: RunId): Promise<Run> {
    return new Run(id, (await ask({ command: "show_run", run: id }, "events")).events);
  }

  hear(event: Event) {
    const step = event.step === undefined ? undefined : this.#step(event.step);
    switch (event.type) {
      case "run_started":
        this.start = event;
        break;
      case "observation":
        if (step) step.observation = event;
        break;
      case "reasoning_delta":
        if (step) step.thinking += event.text;
        break;
      case "reasoning":
        if (step) step.reasoning = event;
        break;
      case "action":
        if (step) step.action = event;
        break;
      case "verification":
        if (step) step.verification = event;
        break;
      case "screenshot":
        if (step) step.pictures = { ...step.pictures, [event.moment]: event.name };
        break;
      case "attempt":
        (step ?? this).attempts = [...(step ?? this).attempts, event];
        this.cost = this.cost === null || event.cost_usd === null ? null : this.cost + event.cost_usd;
        break;
      case "approval_requested": {
        // Behind a function, so that thousands of rows are not each made reactive.
        const plan = this.batch?.plan;
        this.#addCard({ kind: "approval", approval: event, plan: plan && (() => plan) });
        break;
      }
      case "approval_resolved":
        if (this.#lastCard?.kind === "approval" && this.#lastCard.approval.id === event.id) {
          [this.#lastCard.decision, this.#lastCard.reason] = [event.decision, event.reason];
        }
        break;
      case "question_asked":
        this.#addCard({ kind: "question", question: event });
        break;
      case "question_answered":
        if (this.#lastCard?.kind === "question" && this.#lastCard.question.id === event.id) {
          this.#lastCard.answer = event.answer;
        }
        break;
      case "correction":
        this.entries.push({ kind: "correction", text: event.text });
        break;
      case "took_over":
        this.entries.push({ kind: "by_hand", steps: event.steps });
        break;
      case "notice":
      case "replaying":
      case "revised":
      case "drift":
        this.entries.push({ kind: "remark", remark: event });
        this.workflow ||= event.type === "replaying" && event.revision !== null;
        break;
      case "learned":
        this.lesson = event;
        break;
      case "batch_planned":
        this.batch ??= new Batch(event.preview);
        this.batch.plan = event.preview;
        break;
      case "row_started":
        if (!this.batch?.started) this.entries.push({ kind: "rows" });
        if (this.batch) this.batch.started = event;
        break;
      case "row_placed":
        break;
      case "row_finished":
        if (this.batch) this.batch.finished = [...this.batch.finished, event];
        break;
      case "batch_finished":
        if (this.batch) this.batch.summary = event;
        break;
      case "paused":
      case "resumed":
        this.paused = event.type === "paused";
        break;
      case "extracted":
        this.extracted = event;
        break;
      case "how_to":
        this.howTo = event;
        break;
      case "run_finished":
        this.result = event;
        this.paused = false;
        break;
    }
  }

  #step(number: number): Step {
    const last = this.steps.at(-1);
    // A picture may come after the next step has begun.
    const known = last && number <= last.number ? this.steps.findLast((step) => step.number === number) : undefined;
    if (known) return known;
    const step = new Step(number);
    this.steps.push(step);
    this.entries.push(step);
    return step;
  }

  #addCard(card: ApprovalEntry | QuestionEntry) {
    const reactive = $state(card);
    this.entries.push(reactive);
    this.#lastCard = reactive;
  }
}
