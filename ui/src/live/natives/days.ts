// Days as an input writes them, "2026-03-04". They are counted in UTC, where none is an hour short.

const DAY = 86_400_000;

const moment = (day: string) => new Date(`${day}T00:00Z`);
const written = (date: Date) => date.toISOString().slice(0, 10);

export const padded = (value: number) => String(value).padStart(2, "0");

export function today(): string {
  const now = new Date();
  return `${now.getFullYear()}-${padded(now.getMonth() + 1)}-${padded(now.getDate())}`;
}

/** A calendar shows weeks around its month, and those too must have four digits. */
export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && text >= "0001-01-01" && text < "9999-12-01";
}

export function addDays(day: string, days: number): string {
  return written(new Date(moment(day).getTime() + days * DAY));
}

/** The 31st becomes the last day of a shorter month. */
export function addMonths(day: string, months: number): string {
  const last = moment(day);
  last.setUTCMonth(last.getUTCMonth() + months + 1, 0);
  last.setUTCDate(Math.min(last.getUTCDate(), Number(day.slice(8))));
  return written(last);
}

/** `first` is 0 for Sunday and 1 for Monday. */
export function startOfWeek(day: string, first: number): string {
  return addDays(day, -((moment(day).getUTCDay() + 7 - first) % 7));
}

/** An ISO week, "2026-W10", belongs to the year of its Thursday. */
export function weekOf(day: string): string {
  const thursday = addDays(startOfWeek(day, 1), 3);
  const year = thursday.slice(0, 4);
  const days = (moment(thursday).getTime() - moment(`${year}-01-01`).getTime()) / DAY;
  return `${year}-W${padded(Math.floor(days / 7) + 1)}`;
}

/** The first day of a date, month, week or moment as an input writes it. */
export function firstDayOf(value: string): string | undefined {
  const [, year, week] = /^(\d{4})-W(\d\d)$/.exec(value) ?? [];
  const day = year ? addDays(startOfWeek(`${year}-01-04`, 1), (Number(week) - 1) * 7) : `${value}-01`.slice(0, 10);
  return isDay(day) ? day : undefined;
}

export function named(day: string, parts: Intl.DateTimeFormatOptions): string {
  return moment(day).toLocaleDateString(undefined, { ...parts, timeZone: "UTC" });
}

export function firstWeekday(): number {
  return /-(US|CA|MX|BR|JP|KR|TW|HK|PH|IN|IL|ZA)\b/.test(Intl.DateTimeFormat().resolvedOptions().locale) ? 0 : 1;
}
