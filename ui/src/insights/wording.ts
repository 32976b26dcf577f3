// How figures are put into words.
import { capital, cost, count, duration, percent } from "../format";
import type { Costs, Grain, Rate, Variant } from "../protocol";

export const NONE = "—";

/** The rest read well enough as they are. */
const CAUSES = new Map([
  ["target_missing", "The element was not found"],
  ["target_ambiguous", "Several elements fit"],
  ["target_covered", "The element was covered"],
  ["target_disabled", "The element was disabled"],
  ["text_missing", "The expected text did not show"],
  ["text_stays", "A text did not go away"],
  ["effect_missing", "A step did not do what it used to"],
  ["no_effect", "A step had no effect"],
  ["step_failed", "The page refused a step"],
  ["check_failed", "A workflow's check failed"],
  ["load_failed", "A page did not load"],
  ["outcome_unknown", "The outcome is not known"],
  ["no_evidence", "The page did not confirm it"],
  ["approval_denied", "Approval was not given"],
  ["approval_expired", "Nobody approved in time"],
  ["unanswered", "A question was not answered"],
  ["hand_over", "The site needed you"],
  ["no_model", "The goal needed a model"],
  ["gave_up", "The model gave up"],
  ["bad_replies", "The model's replies were unusable"],
  ["loop", "It went in circles"],
  ["max_steps", "The limit on steps was reached"],
  ["max_cost", "The limit on cost was reached"],
  ["timeout", "The limit on time was reached"],
]);

export function spaced(name: string): string {
  return capital(name.replaceAll("_", " "));
}

export function cause(code: string): string {
  return CAUSES.get(code) ?? spaced(code);
}

export function number(value: number): string {
  return value.toLocaleString("en");
}

/** Nearly all is not rounded up to all, nor a few down to none. */
export function share(value: number | null): string {
  if (value === null) return NONE;
  if (value > 0 && value < 0.005) return "<1%";
  return value < 1 && value >= 0.995 ? ">99%" : percent(value);
}

export function outOf({ succeeded, of }: Rate, thing: string): string {
  return `${number(succeeded)} of ${count(of, thing)}`;
}

export function dollars(usd: number | null): string {
  if (usd === null) return "Unknown";
  return usd === 0 ? "$0" : usd < 0 ? `−${cost(-usd)}` : cost(usd);
}

export function time(ms: number | null): string {
  if (ms === null) return NONE;
  if (ms < 0) return `−${time(-ms)}`;
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? duration(ms) : `${number(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

export function priced({ priced, unpriced }: Costs): string {
  if (priced === 0) return `no price for ${count(unpriced, "run")}`;
  return `mean of ${count(priced, "run")}${unpriced > 0 ? `, ${number(unpriced)} more unknown` : ""}`;
}

export function interval(ms: number, grain: Grain, whole = false): string {
  const start = new Date(ms);
  if (grain === "month") return start.toLocaleDateString("en", { month: "short", year: "numeric" });
  const day = start.toLocaleDateString("en", { day: "numeric", month: "short" });
  if (grain === "week" && whole) return `Week of ${day}, ${start.getFullYear()}`;
  if (grain !== "hour") return day;
  const hour = start.toLocaleTimeString("en", { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  return whole ? `${day}, ${hour}` : hour;
}

export function variantName({ revision, ladder }: Variant): string {
  return ladder?.join(", ") ?? `Revision ${revision ?? NONE}`;
}
