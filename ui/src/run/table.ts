// Lays extracted JSON out as tables.
import type { JsonValue } from "../protocol";

export interface Cell {
  text: string | null;
  /** Where the value is in the data, as a JSON pointer. */
  pointer: string;
}

export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
}

type Fields = Partial<Record<string, JsonValue>>;

/** A list is one table. An object gives one for its single values and one for each list in it. */
export function tables(data: JsonValue): Table[] {
  if (Array.isArray(data)) return [listTable("", data, "")];
  if (!isFields(data)) return [{ title: "", columns: ["value"], rows: [[cell(data, "")]] }];
  const fields = Object.entries(data);
  const singles = fields.filter(([, value]) => !Array.isArray(value));
  const rows = singles.map(([name, value]) => [{ text: name, pointer: "name" }, cell(value, child("", name))]);
  const lists = fields.flatMap(([name, value]) =>
    Array.isArray(value) ? [listTable(name, value, child("", name))] : [],
  );
  return rows.length > 0 ? [{ title: "", columns: ["field", "value"], rows }, ...lists] : lists;
}

export function isFlagged({ pointer }: Cell, flagged: string[]): boolean {
  return flagged.some((other) => other === pointer || other.startsWith(`${pointer}/`));
}

function listTable(title: string, items: JsonValue[], pointer: string): Table {
  if (!items.every(isFields)) {
    return { title, columns: ["value"], rows: items.map((item, index) => [cell(item, `${pointer}/${index}`)]) };
  }
  const columns = [...new Set(items.flatMap((item) => Object.keys(item)))];
  const row = (item: Fields, index: number) =>
    columns.map((name) => cell(Object.hasOwn(item, name) ? item[name] : null, child(`${pointer}/${index}`, name)));
  return { title, columns, rows: items.map(row) };
}

function cell(value: JsonValue | undefined, pointer: string): Cell {
  if (value === null || value === undefined) return { text: null, pointer };
  return { text: typeof value === "string" ? value : JSON.stringify(value), pointer };
}

function child(pointer: string, name: string): string {
  return `${pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

function isFields(value: JsonValue): value is Record<string, JsonValue> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
