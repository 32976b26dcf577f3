// What the desktop is told of a run that is out of sight.
import { capital } from "../format";
import type { Event } from "../protocol";
import type { Run } from "../run/run.svelte";
import { ending, RISK } from "../run/wording";

/** The title is always Tiller's own wording, so that a page cannot pass for Tiller. */
export function notification(event: Event, run: Run, isRow: boolean): { title: string; body: string } | undefined {
  if (event.type === "approval_requested") {
    return { title: "Tiller needs your approval", body: `${RISK[event.risk]}: ${event.action}, on ${event.site}` };
  }
  if (event.type === "question_asked") return { title: "Tiller is waiting for you", body: event.text };
  if (event.type !== "run_finished" || isRow || event.status === "stopped") return undefined;
  const outcome = typeof event.answer === "string" ? event.answer : event.reason;
  const goal = run.start?.goal ?? "";
  const body = [goal.length > 80 ? `${Array.from(goal).slice(0, 80).join("")}…` : goal, outcome].filter(Boolean);
  return { title: `Tiller: ${ending(event).word.toLowerCase()}`, body: capital(body.join(" — ")) };
}
