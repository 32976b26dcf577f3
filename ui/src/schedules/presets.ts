// Everyday cron patterns as a form's fields, and back. What a pattern means is the Engine's to say.

export const REPEATS = {
  hour: "Every hour",
  day: "Every day",
  weekday: "Every weekday",
  week: "Every week",
  month: "Every month",
  custom: "By a cron pattern",
};
export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export interface When {
  repeat: keyof typeof REPEATS;
  /** As it is typed: "9:30". */
  time: string;
  weekday: string;
  /** Of the month. "L" is the last. */
  day: string;
  pattern: string;
}

/** Undefined while its time is not one. */
export function toCron({ repeat, time, weekday, day, pattern }: When): string | undefined {
  if (repeat === "custom") return pattern;
  if (repeat === "hour") return "0 * * * *";
  const [, hour, minute = "0"] = /^\s*([01]?\d|2[0-3])(?:[:.]([0-5]\d))?\s*$/.exec(time) ?? [];
  const days = { day: "* * *", weekday: "* * 1-5", week: `* * ${weekday}`, month: `${day} * *` };
  return hour === undefined ? undefined : `${Number(minute)} ${Number(hour)} ${days[repeat]}`;
}

export function fromCron(pattern: string): When {
  const [minute = "", hour = "", day = "", , weekday = ""] = pattern.split(" ");
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  const when: When = {
    repeat: "custom",
    time: /^\d\d:\d\d$/.test(time) ? time : "09:00",
    weekday: /^[0-6]$/.test(weekday) ? weekday : "1",
    day: /^([1-9]|1\d|2[0-8]|L)$/.test(day) ? day : "1",
    pattern,
  };
  const repeats = Object.keys(REPEATS) as When["repeat"][];
  return { ...when, repeat: repeats.find((repeat) => toCron({ ...when, repeat }) === pattern) ?? "custom" };
}
