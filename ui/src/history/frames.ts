// Which pictures show a step.
import type { Mark } from "../protocol";
import type { Step } from "../run/run.svelte";

export interface Still {
  name: string;
  mark?: Mark | null;
}

/** A run takes no picture before a step whose element is just where the last step's picture has it. */
export function before(steps: Step[], index: number): Still | undefined {
  const name = steps[index]?.pictures.before ?? steps[index - 1]?.pictures.after;
  return name === undefined ? undefined : { name, mark: steps[index]?.action?.element };
}

export function after(steps: Step[], index: number): Still | undefined {
  const name = steps[index]?.pictures.after;
  return name === undefined ? undefined : { name };
}

/** The element that the step touched, or else what the step led to. */
export function telling(steps: Step[], index: number): Still | undefined {
  const early = before(steps, index);
  return early?.mark ? early : (after(steps, index) ?? early);
}
