// Unsaved edits outlast the window, in the web view's own storage in the data folder.
import type { Edition } from "../../protocol";
import type { Shown } from "../library.svelte";

const KEY = "workflow-draft";

/** The revision that a draft began from. A new workflow has no edition. */
export interface Base {
  edition: Edition | null;
  text: string;
}

export interface Kept {
  base: Base;
  text: string;
  /** The text before the typing on the File side that has not been looked over yet. */
  typedFrom?: string;
}

export function unedited({ workflow: { name, revision, saved_ms }, text: saved }: Shown): Kept {
  // A text box has only one kind of line break.
  const text = saved.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return { base: { edition: { name, revision, saved_ms }, text }, text };
}

export function keptDraft(): Kept | undefined {
  try {
    const kept = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<Kept>;
    return typeof kept.text === "string" && typeof kept.base?.text === "string" ? (kept as Kept) : undefined;
  } catch (error) {
    console.warn("The unsaved workflow cannot be read back.", error);
    return undefined;
  }
}

/** With none, forgets it. False if there is no room. */
export function keepDraft(kept?: Kept): boolean {
  try {
    localStorage.removeItem(KEY);
    if (kept) localStorage.setItem(KEY, JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}
