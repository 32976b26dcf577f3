import type { BatchPreview, RowCounts, RowState, RunId } from "../protocol";
import type { EventOf, Run } from "../run/run.svelte";

/** The user's own choice for a parameter: a column's header, or one value for every row. */
export interface Source {
  parameter: string;
  kind: "column" | "value";
  text: string;
}

/** How far a batch has come. Of the rows' own runs only the newest is held: the others are in the history. */
export class Batch {
  plan: BatchPreview;
  finished = $state.raw<EventOf<"row_finished">[]>([]);
  started = $state.raw<{ row: number; row_run: RunId }>();
  rowRun = $state.raw<Run>();
  summary = $state.raw<EventOf<"batch_finished">>();
  /** By the row's number. */
  readonly values: ReadonlyMap<number, string[]>;
  readonly #planned: number;

  constructor(plan: BatchPreview) {
    this.plan = $state.raw(plan);
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it never changes
    this.values = new Map(plan.rows.map(({ number, values }) => [number, values]));
    this.#planned = plan.rows.filter(({ runs }) => runs).length;
  }

  get total(): number {
    return this.finished.at(-1)?.total ?? this.#planned;
  }

  /** The row that is under way. */
  get row(): number | undefined {
    return this.started?.row_run === this.finished.at(-1)?.row_run ? undefined : this.started?.row;
  }
}

export const ROW_STATE: Record<RowState, string> = {
  succeeded: "succeeded",
  failed: "failed",
  maybe_sent: "may have been sent",
  not_run: "not run",
};

export function tally(counts: RowCounts): string {
  const states = (Object.keys(ROW_STATE) as RowState[]).filter((state) => counts[state] > 0);
  return states.map((state) => `${counts[state].toLocaleString("en")} ${ROW_STATE[state]}`).join(" · ");
}
