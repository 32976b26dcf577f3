/** `now` with the changes that `edited` has over `base`. A list counts as one value. */
export function rebase<Value>(base: Value, edited: Value, now: Value): Value {
  if (!isGroup(base) || !isGroup(edited) || !isGroup(now)) {
    return JSON.stringify(base) === JSON.stringify(edited) ? now : edited;
  }
  const keys = Object.keys({ ...now, ...edited });
  return Object.fromEntries(keys.map((key) => [key, rebase(base[key], edited[key], now[key])])) as Value;
}

function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
