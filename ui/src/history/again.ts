// What it takes to do a past run again.
import type { Run } from "../run/run.svelte";

/** What stands in the history for a secret, a password or a masked value. */
const MASK = "••••••••";

/** A run in the window has no address of its own: it began on whatever page was showing. */
export function startOf(run: Run): string | undefined {
  const url = run.start?.url ?? run.steps[0]?.observation?.url;
  return url === undefined || url === "about:blank" || url.includes(MASK) ? undefined : url;
}

/** The saved workflow that it ran, and its values. One that was masked must be typed again. */
export function callOf(run: Run): { name: string; values: Record<string, string> } | undefined {
  for (const entry of run.entries) {
    if (entry.kind !== "remark" || entry.remark.type !== "replaying" || entry.remark.revision === null) continue;
    const values = Object.entries(entry.remark.values).map(
      ([name, value]) => [name, value.includes(MASK) ? "" : value] as const,
    );
    return { name: entry.remark.workflow, values: Object.fromEntries(values) };
  }
  return undefined;
}

/** A predicted step, or one that was tried in the editor: its goal is only a title, and no workflow holds it. */
export function isOneOff(run: Run): boolean {
  const replayed = run.entries.some((entry) => entry.kind === "remark" && entry.remark.type === "replaying");
  return !replayed && run.steps.length > 0 && run.steps.every((step) => step.reasoning?.method === "memory");
}

/** Why its goal cannot simply be sent again. */
export function lack(run: Run): string | undefined {
  if (run.start?.goal.includes(MASK))
    return "The goal held a password or a secret, which was not kept. Put it back in first.";
  const uploads = run.steps.some((step) => step.action?.action === "upload");
  return uploads ? "The run uploaded a file. Attach it to the goal again." : undefined;
}
