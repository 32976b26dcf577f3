// Moving through the rows of a list or a menu by keyboard.

export interface Row {
  label: string;
  disabled?: boolean;
}

const PAGE = 10;
const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE };
/** Milliseconds after which a letter starts a new search. */
const PAUSE = 1000;

export class RowKeys {
  #typed = "";
  #at = -Infinity;

  /** A space is then part of a label, and does not choose. */
  searching(event: KeyboardEvent): boolean {
    return event.timeStamp - this.#at < PAUSE;
  }

  /** The row that the key leads to from row `from`, which is -1 for none. */
  follow(event: KeyboardEvent, rows: Row[], from: number): number {
    const usable = rows.flatMap((row, index) => (row.disabled ? [] : [index]));
    if (event.key === "Home") return usable[0] ?? from;
    if (event.key === "End" || (event.key === "ArrowUp" && from < 0)) return usable.at(-1) ?? from;
    const step = STEPS[event.key];
    if (step !== undefined) {
      const ahead = step > 0 ? usable.filter((at) => at > from) : usable.filter((at) => at < from).reverse();
      return ahead.slice(0, Math.abs(step)).at(-1) ?? from;
    }
    if (!/^.$/u.test(event.key) || event.metaKey || (event.ctrlKey && !event.altKey)) return from;

    const letter = plain(event.key);
    this.#typed = (this.searching(event) ? this.#typed : "") + letter;
    this.#at = event.timeStamp;
    // One letter again and again goes through the rows that start with it.
    const cycles = this.#typed.replaceAll(letter, "") === "";
    const [sought, start] = cycles ? [letter, from + 1] : [this.#typed, from];
    const fitting = usable.filter((at) => plain(rows[at]?.label ?? "").startsWith(sought));
    return fitting.find((at) => at >= start) ?? fitting[0] ?? from;
  }
}

function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Scrolls only the list: `scrollIntoView` could move the picture too. */
export function keepInView(list: HTMLElement) {
  const row = list.querySelector(".active")?.getBoundingClientRect();
  if (!row) return;
  const box = list.getBoundingClientRect();
  // With room for a group's name above its first row.
  list.scrollTop += Math.min(0, row.top - box.top - row.height - 4) + Math.max(0, row.bottom - box.bottom + 4);
}
