// How schedules are shown.
import { count } from "../format";
import type { Firing, Missed, Schedule } from "../protocol";
import { RISK, STATUS } from "../run/wording";

/** Something that the user should know of, wherever in the window they are. */
export interface Alert {
  id: number;
  /** It stays the same for as long as it is the same news. */
  key: string;
  waits: boolean;
  line: string;
  /** For the desktop. The title is Tiller's own wording. */
  title: string;
  body: string;
}

export function isGoing({ missed, result }: Firing): boolean {
  return !missed && !result;
}

export function missedRuns(missed: Missed[]): string {
  const total = missed.reduce((sum, it) => sum + it.count, 0);
  return `${missed.some(({ more }) => more) ? "more than " : ""}${count(total, "run")}`;
}

export function alerts({ id, plan: { workflow }, log }: Schedule): Alert[] {
  const found: Alert[] = [];
  for (const { run, waiting } of log) {
    if (!waiting) continue;
    const { id: card, risk, action, site } = waiting.approval;
    found.push({
      id,
      key: `${run ?? ""} ${card}`,
      waits: true,
      line: `${workflow} waits for your approval`,
      title: "Tiller needs your approval",
      body: `${workflow}, on its schedule. ${RISK[risk]}: ${action}, on ${site}`,
    });
  }
  const unseen = log.filter((firing) => firing.unseen);
  const [newest] = unseen;
  if (!newest) return found;
  const missed = unseen.flatMap((firing) => firing.missed ?? []);
  const short = unseen.length - missed.length;
  const parts = [
    missed.length > 0 && `missed ${missedRuns(missed)}`,
    short > 0 && `fell short in ${count(short, "run")}`,
  ];
  const line = `${workflow} ${parts.filter(Boolean).join(" and ")}`;
  const title = newest.result ? `Tiller: ${STATUS[newest.result.status].word.toLowerCase()}` : "Tiller missed a run";
  const body = `${line}. ${newest.missed?.why ?? newest.result?.reason ?? ""}`;
  return [...found, { id, key: `${id} ${newest.due_ms} ${short}`, waits: false, line, title, body }];
}

export function standing({ paused, problem, times, log }: Schedule): string {
  if (log.some(({ waiting }) => waiting)) return "Waiting for you";
  if (log.some(isGoing)) return "Running";
  if (problem) return "It cannot run";
  if (paused) return "Paused";
  return times.next[0] ? `Next: ${times.next[0].text}` : "No time left";
}

export function length(seconds: number): string {
  const units = [
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ] as const;
  const [size, unit] = units.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return count(seconds / size, unit);
}
