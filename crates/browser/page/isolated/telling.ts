// Tells Rust of what the user does. Only a tab that is worked by hand has the binding.

import type { Rect } from "./wire";

export interface Menu {
  kind: "menu";
  link: string | null;
  image: string | null;
  selection: string;
  editable: boolean;
}

/** `News` in `src/tab/natives.rs`. */
type News =
  | { news: "cursor"; cursor: string }
  | { news: "copied"; text: string; held: boolean }
  | { news: "menu"; rect: Rect; offer: Menu }
  | { news: "opened" }
  | { news: "options_changed" };

declare const tillerTell: ((json: string) => void) | undefined;

export function isByHand(event: Event): boolean {
  return event.isTrusted && typeof tillerTell === "function";
}

export function tell(news: News): void {
  if (typeof tillerTell === "function") tillerTell(JSON.stringify(news));
}
