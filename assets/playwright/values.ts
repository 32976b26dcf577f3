// A workflow's values and expressions. An export copies the declarations that it uses from this folder.

export type Values = Record<string, unknown>;

/** A parameter or a secret, from the environment. */
export function given(variable: string, usual?: string): string {
  const value = process.env[variable] ?? usual;
  if (value === undefined) throw new Error(`Set the environment variable ${variable}.`);
  return value;
}

export function dates(): Values {
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
  const today = now.slice(0, 10);
  return { now, today, yesterday: addDays(today, -1), tomorrow: addDays(today, 1) };
}

export function text(value: unknown): string {
  if (value === undefined) throw new Error("A value is missing.");
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}

export function items(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new Error(`${text(value)} is not a list.`);
  return value;
}

/** A list as it is, or a text's characters. */
export function sequence(value: unknown): unknown[] {
  return typeof value === "string" ? Array.from(value) : items(value);
}

export function slice(value: unknown, from: unknown, to: unknown): unknown {
  const part = sequence(value).slice(number(from ?? 0), to === null ? undefined : number(to));
  return typeof value === "string" ? part.join("") : part;
}

export function holds(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** A field is found whatever its letter case, and with _ for a space. */
export function member(of: unknown, key: unknown): unknown {
  if (typeof key === "number") return sequence(of).at(key);
  const plain = (name: string) => name.toLowerCase().replaceAll("_", " ");
  const fields = Object.entries((of ?? {}) as Values);
  return (fields.find(([name]) => name === key) ?? fields.find(([name]) => plain(name) === plain(text(key))))?.[1];
}

export function present(value: unknown): unknown {
  if (value === undefined) throw new Error("A value is missing.");
  return value;
}

/** Reads 1,234.50 and 1.234,50, with a currency or a unit. NaN unless there is just one number. */
export function asNumber(value: unknown): number {
  if (typeof value !== "string") return typeof value === "number" ? value : NaN;
  const [, before = "", digits = ""] = /^(\D*?)(\.?\d(?:[\d.,'\s]*\d)?)\D*$/.exec(value) ?? [];
  const plain = digits.replace(/['\s]/g, "");
  const english = /^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?$/.test(plain);
  const read = english ? plain.replaceAll(",", "") : plain.replaceAll(".", "").replace(",", ".");
  return (/(^|\W)[-−][$€£¥₹]?$/.test(before) ? -1 : 1) * (read === "" ? NaN : Number(read));
}

export function number(value: unknown): number {
  const read = asNumber(value);
  if (!Number.isFinite(read)) throw new Error(`${text(value)} is not a number.`);
  return Number.isInteger(read) ? read : Number(read.toPrecision(15));
}

export function round(value: unknown, places: unknown = 0): number {
  const [read, scale] = [number(value), 10 ** number(places)];
  return (Math.sign(read) * Math.round(number(Math.abs(read) * scale))) / scale;
}

export function same(a: unknown, b: unknown): boolean {
  if (typeof a === "number" || typeof b === "number") return asNumber(a) === asNumber(b);
  const flag = typeof a === "boolean" || typeof b === "boolean";
  return flag ? text(a).toLowerCase() === text(b).toLowerCase() : text(a) === text(b);
}

export function order(a: unknown, b: unknown): number {
  const words = typeof a === "string" && typeof b === "string" && isNaN(asNumber(a)) && isNaN(asNumber(b));
  return words ? Number(a > b) - Number(a < b) : number(a) - number(b);
}

export function among(item: unknown, all: unknown): boolean {
  if (typeof all === "string") return all.includes(text(item));
  return (Array.isArray(all) ? all : Object.keys(all as Values)).some((other) => same(item, other));
}

/** A date and time with no zone, held as UTC. */
export function moment(value: unknown): Date {
  return new Date(text(value).includes(":") ? `${text(value).replace(" ", "T")}Z` : text(value));
}

export function addDays(value: unknown, count: unknown): string {
  const moved = new Date(moment(value).getTime() + number(count) * 86_400_000);
  return moved.toISOString().slice(0, text(value).includes(":") ? 19 : 10);
}

export function date(value: unknown, format: string): string {
  const at = moment(value);
  const [Y = "", m = "", d = "", H = "", M = "", S = ""] = at.toISOString().split(/\D/);
  const [B, A] = ([{ month: "long" }, { weekday: "long" }] as const).map((part) =>
    at.toLocaleDateString("en-US", { ...part, timeZone: "UTC" }),
  );
  const parts: Values = { Y, m, d, H, M, S, B, A, y: Y.slice(2), b: B?.slice(0, 3), a: A?.slice(0, 3), "%": "%" };
  return format.replace(/%(-?)(.)/g, (_, bare: string, letter: string) =>
    text(parts[letter]).replace(/^0/, bare ? "" : "0"),
  );
}

/** For a value inside a CSS selector. */
export function inSelector(value: unknown): string {
  return text(value).replace(/[^\p{L}\p{N}_-]/gu, (sign) => `\\${(sign.codePointAt(0) ?? 0).toString(16)} `);
}

export function address(written: string): string {
  const local = /^(localhost|[\d.]+|\[.*\])(:\d+)?(\/|$)/.test(written);
  return /^[a-z-]+:\/\/|^about:/i.test(written) ? written : `${local ? "http" : "https"}://${written}`;
}

/** The rounds of a loop. The item and `loop` have their old values again after it. */
export function* rounds(values: Values, name: string, all: unknown[], atMost: number): Generator<number> {
  if (all.length > atMost) throw new Error(`There are ${all.length} items, and the loop takes at most ${atMost}.`);
  const outer = { [name]: values[name], loop: values.loop };
  for (const [at, item] of all.entries()) {
    Object.assign(values, { [name]: item, loop: { index: at + 1, length: all.length } });
    yield at;
  }
  Object.assign(values, outer);
}
