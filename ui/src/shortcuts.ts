// The window's shortcuts. One list serves both the keyboard and the sheet that shows them.
import { browsing, zoom } from "./live/browsing.svelte";
import { finding } from "./live/finding.svelte";
import type { Live } from "./live/live.svelte";
import { onMac } from "./platform";
import { KEYS } from "./run/keys";
import type { Tabs } from "./tabs/tabs.svelte";

/** What a shortcut can work on. */
export interface Reach {
  /** The tab in front. */
  live: Live;
  tabs: Tabs;
  writeGoal: () => void;
  nextPart: (by: 1 | -1) => void;
  showShortcuts: () => void;
}

export interface Shortcut {
  group: "Tabs" | "Page" | "Tiller" | "Workflow editor";
  does: string;
  /** Such as "Mod+Shift+T", where Mod is Control, or Command on macOS. The last part is a `KeyboardEvent.key`. */
  keys: string[];
  /** What the sheet shows in place of the first of `keys`. */
  shown?: string[];
  /** Left out where a component hears the keys itself, and they are only listed here. */
  run?: (reach: Reach, key: string) => unknown;
}

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8"];

// prettier-ignore
export const SHORTCUTS: Shortcut[] = [
  { group: "Tabs", does: "New tab", keys: ["Mod+T"], run: ({ tabs }) => tabs.add() },
  { group: "Tabs", does: "Close the tab", keys: ["Mod+W"], run: ({ tabs }) => tabs.close() },
  { group: "Tabs", does: "Reopen a closed tab", keys: ["Mod+Shift+T"], run: ({ tabs }) => tabs.reopen() },
  { group: "Tabs", does: "Next tab", keys: ["Control+Tab", "Control+PageDown"], run: ({ tabs }) => tabs.step(1) },
  { group: "Tabs", does: "Previous tab", keys: ["Control+Shift+Tab", "Control+PageUp"], run: ({ tabs }) => tabs.step(-1) },
  { group: "Tabs", does: "A tab by its place", keys: DIGITS.map((digit) => `Mod+${digit}`), shown: ["Mod+1…8"], run: ({ tabs }, key) => tabs.showAt(Number(key) - 1) },
  { group: "Tabs", does: "Last tab", keys: ["Mod+9"], run: ({ tabs }) => tabs.showAt(-1) },
  { group: "Tabs", does: "Move the tab left", keys: ["Control+Shift+PageUp"], run: ({ tabs }) => tabs.shift(-1) },
  { group: "Tabs", does: "Move the tab right", keys: ["Control+Shift+PageDown"], run: ({ tabs }) => tabs.shift(1) },
  { group: "Page", does: "Address or search", keys: ["Mod+L"], run: () => document.getElementById("address")?.focus() },
  { group: "Page", does: "Reload", keys: ["Mod+R", "F5"], run: ({ live }) => live.deliver({ kind: "reload" }) },
  { group: "Page", does: "Back", keys: [onMac() ? "Mod+[" : "Alt+ArrowLeft"], run: ({ live }) => live.deliver({ kind: "back" }) },
  { group: "Page", does: "Forward", keys: [onMac() ? "Mod+]" : "Alt+ArrowRight"], run: ({ live }) => live.deliver({ kind: "forward" }) },
  { group: "Page", does: "Find in page", keys: ["Mod+F"], run: () => finding.open() },
  { group: "Page", does: "Next match", keys: ["Mod+G", "F3"], run: () => { finding.step(1); } },
  { group: "Page", does: "Previous match", keys: ["Mod+Shift+G", "Shift+F3"], run: () => { finding.step(-1); } },
  { group: "Page", does: "Zoom in", keys: ["Mod++", "Mod+="], shown: ["Mod++"], run: ({ live }) => zoom(live, "in") },
  { group: "Page", does: "Zoom out", keys: ["Mod+-"], run: ({ live }) => zoom(live, "out") },
  { group: "Page", does: "Reset the zoom", keys: ["Mod+0"], run: ({ live }) => zoom(live, "reset") },
  { group: "Page", does: "Downloads", keys: ["Mod+Shift+J"], run: () => (browsing.showsDownloads = !browsing.showsDownloads) },
  { group: "Tiller", does: "Write a goal", keys: ["Mod+K"], run: ({ writeGoal }) => { writeGoal(); } },
  { group: "Tiller", does: "Take the suggested step", keys: ["Mod+J"] },
  // The card itself hears these two, and only once it has been in sight.
  { group: "Tiller", does: "Approve", keys: [KEYS.approve], run: revealCard },
  { group: "Tiller", does: "Reject, with a reason", keys: [KEYS.reject], run: revealCard },
  { group: "Tiller", does: "Pause or resume", keys: [KEYS.pause], run: ({ tabs: { conversation } }) => conversation.steer(conversation.paused ? "resume" : "pause") },
  { group: "Tiller", does: "Step once", keys: [KEYS.step], run: ({ tabs }) => tabs.conversation.steer("step_once") },
  { group: "Tiller", does: "Toolbar, page, sidebar", keys: ["F6"], run: ({ nextPart }) => { nextPart(1); } },
  { group: "Tiller", does: "The same, backwards", keys: ["Shift+F6"], run: ({ nextPart }) => { nextPart(-1); } },
  { group: "Tiller", does: "These shortcuts", keys: ["F1"], run: ({ showShortcuts }) => { showShortcuts(); } },
  { group: "Workflow editor", does: "Save", keys: ["Mod+S"] },
  { group: "Workflow editor", does: "Undo", keys: ["Mod+Z"] },
  { group: "Workflow editor", does: "Move the step", keys: ["Alt+ArrowUp", "Alt+ArrowDown"], shown: ["Alt+ArrowUp", "Alt+ArrowDown"] },
  { group: "Workflow editor", does: "Try the step", keys: ["Mod+Enter"] },
];

function revealCard({ tabs: { conversation } }: Reach) {
  const inSight = [...document.querySelectorAll(".approval form")].some((card) => card.getClientRects().length > 0);
  if (conversation.acting?.pending && !inSight) conversation.reveal();
}

/** The modifiers, then the key. "Mod++" is Mod and the plus key. */
export function parts(keys: string): string[] {
  return keys.split(/\+(?=.)/).map((part) => (part === "Mod" ? (onMac() ? "Meta" : "Control") : part));
}

/** Call it on the way down, since the page takes every other key, Tab too. */
export function hearShortcut(event: KeyboardEvent, reach: Reach) {
  if (event.isComposing) return;
  const key = pressed(event);
  const shortcut = SHORTCUTS.find(({ keys, run }) => run && keys.some((one) => fits(parts(one), key, event)));
  if (!shortcut) return;
  event.preventDefault();
  event.stopPropagation();
  shortcut.run?.(reach, key);
}

export function isPressed(keys: string, event: KeyboardEvent): boolean {
  return !event.isComposing && fits(parts(keys), pressed(event), event);
}

function pressed({ key, code }: KeyboardEvent): string {
  // GTK has a key of its own for Shift+Tab, which WebKit cannot name.
  if (code === "Tab") return code;
  // On a layout with another alphabet, a letter goes by its place.
  return /^\P{ASCII}$/u.test(key) ? (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key) : key;
}

function fits(wanted: string[], key: string, event: KeyboardEvent): boolean {
  // Which signs and digits need Shift depends on the layout.
  const anyShift = /^[^a-z]$/i.test(key) && !wanted.includes("Shift");
  return (
    wanted.at(-1)?.toLowerCase() === key.toLowerCase() &&
    wanted.includes("Control") === event.ctrlKey &&
    wanted.includes("Meta") === event.metaKey &&
    wanted.includes("Alt") === event.altKey &&
    (anyShift || wanted.includes("Shift") === event.shiftKey)
  );
}
