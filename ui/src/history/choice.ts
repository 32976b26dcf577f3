// What the filters' controls hold, and what that asks of the Engine.
import type { RunFilter, Status } from "../protocol";

export const PERIODS = {
  any: "Any time",
  today: "Today",
  week: "Last 7 days",
  month: "Last 30 days",
  between: "Between dates",
};

export interface Choice {
  search: string;
  status: Status | "";
  site: string;
  period: keyof typeof PERIODS;
  /** Days, as a date field gives them. Both are included. */
  from: string;
  to: string;
}

export function everything(): Choice {
  return { search: "", status: "", site: "", period: "any", from: "", to: "" };
}

export function filterOf({ search, status, site, period, from, to }: Choice): RunFilter {
  const today = new Date();
  const day = (text: string, later: number) => (text ? midnight(new Date(`${text}T12:00`), later) : undefined);
  const dates = {
    any: {},
    today: { since_ms: midnight(today, 0) },
    week: { since_ms: midnight(today, -6) },
    month: { since_ms: midnight(today, -29) },
    between: { since_ms: day(from, 0), before_ms: day(to, 1) },
  }[period];
  return { search: search.trim() || undefined, status: status || undefined, site: site || undefined, ...dates };
}

/** When the day that is so many days later begins. A year that is half typed lies before 1970, and counts as then. */
function midnight(day: Date, later: number): number {
  const ms = new Date(day).setHours(24 * later, 0, 0, 0);
  return ms > 0 ? ms : 0;
}
