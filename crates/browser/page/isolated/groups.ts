// Which elements are containers worth knowing about, and what they are called.

import { contentText, givenName, tidy } from "./names";
import { ariaRole } from "./roles";
import { scrollsAcross, scrollsDown } from "./sight";
import type { Style } from "./style";
import { childElementsOf, closest, matches } from "./tree";
import type { GroupKind } from "./wire";

const kinds = (table: Partial<Record<GroupKind, string[]>>) =>
  new Map(Object.entries(table).flatMap(([kind, names]) => names.map((name) => [name, kind as GroupKind] as const)));

const BY_ROLE = kinds({
  dialog: ["dialog", "alertdialog"],
  navigation: ["navigation", "menubar", "tablist"],
  form: ["form"],
  search: ["search"],
  alert: ["alert"],
  status: ["status", "log"],
  table: ["table", "grid", "treegrid"],
  row: ["row"],
  cell: ["cell", "gridcell", "columnheader", "rowheader"],
  item: ["listitem", "article"],
  choices: ["listbox", "menu"],
  section: ["region", "group", "radiogroup", "toolbar", "main", "tabpanel", "tree", "complementary"],
});

const BY_TAG = kinds({
  dialog: ["dialog"],
  navigation: ["nav"],
  form: ["form"],
  search: ["search"],
  status: ["output"],
  table: ["table"],
  row: ["tr"],
  cell: ["td", "th"],
  item: ["li", "article"],
  section: ["section", "fieldset", "main", "aside", "details"],
  frame: ["iframe", "frame"],
});

const TITLES = new Set(["legend", "caption", "summary"]);

/** A table that only lays the page out would put the whole page on one line. */
function laysOut(row: Element): boolean {
  return row.querySelector("table, form fieldset, h1") !== null || closest(row, "table")?.role === "presentation";
}

function isBuiltLike(element: Element, sibling: Element | null): boolean {
  if (sibling?.localName !== element.localName || sibling.childElementCount === 0) return false;
  const [ours, theirs] = [element.classList[0], sibling.classList[0]];
  return ours === theirs && (ours !== undefined || sibling.childElementCount === element.childElementCount);
}

export function groupKind(element: Element, style: Style): GroupKind | undefined {
  const live = element.getAttribute("aria-live");
  const kind = BY_ROLE.get(ariaRole(element)) ?? BY_TAG.get(element.localName);
  if (kind === "row" && element.localName === "tr" && laysOut(element)) return undefined;
  if (kind && !(kind === "section" && style.position === "fixed")) return kind;
  if (element.getAttribute("aria-modal") === "true") return "dialog";
  if (live === "assertive" || live === "polite") return live === "assertive" ? "alert" : "status";
  if (style.position === "fixed" || (style.position === "absolute" && floatsOverPage(element, style))) return "overlay";
  if (scrollsDown(element, style) || scrollsAcross(element, style)) return "pane";
  if (style.display === "inline" || element.childElementCount === 0) return undefined;
  if (element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby")) return "section";
  const repeated = [element.previousElementSibling, element.nextElementSibling].some((at) => isBuiltLike(element, at));
  return repeated && element.localName !== "p" && element.localName !== "label" ? "item" : undefined;
}

function floatsOverPage(element: Element, style: Style): boolean {
  return element.parentElement === document.body && Number(style.computed.zIndex) > 1;
}

const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";

export function groupName(element: Element, kind: GroupKind): string {
  const given = givenName(element) || (kind === "frame" ? tidy(element.getAttribute("title")) : "");
  if (given || kind === "item" || kind === "row" || kind === "pane" || element.localName === "main") return given;
  const titled = kind === "dialog" || kind === "section" || kind === "form" || kind === "overlay";
  const title =
    childElementsOf(element).find((child) => TITLES.has(child.localName)) ??
    (titled ? element.querySelector(HEADINGS) : null);
  return title?.checkVisibility() ? contentText(title) : "";
}

export function isHeading(element: Element): boolean {
  return /^h[1-6]$/.test(element.localName) || ariaRole(element) === "heading";
}

export function isModal(dialog: Element, box: DOMRect): boolean {
  if (matches(dialog, ":modal, [aria-modal=true]")) return true;
  // Otherwise it is modal if the page around it cannot be reached.
  if (getComputedStyle(document.body).pointerEvents === "none") return true;
  const corners = [[2, 2] as const, [innerWidth - 20, innerHeight / 2] as const, [2, innerHeight - 20] as const];
  const [first, ...others] = corners.map(([x, y]) => document.elementFromPoint(x, y));
  if (!first || box.width === 0 || !others.every((other) => other === first)) return false;
  return first !== document.body && getComputedStyle(first).position === "fixed";
}

export function headsColumn(cell: Element): boolean {
  const rowOfHeaders = cell.localName === "th" && !cell.parentElement?.querySelector("td");
  return ariaRole(cell) === "columnheader" || closest(cell, "thead") !== null || rowOfHeaders;
}

/** The header of each column of a table, by where the column stands. */
export class Columns {
  private readonly headers: { left: number; right: number; name: string }[] = [];

  nameOf(cell: Element, box: DOMRect): string {
    if (headsColumn(cell)) {
      const name = tidy(cell instanceof HTMLElement && cell.innerText ? cell.innerText : contentText(cell), 80);
      this.headers.unshift({ left: box.left, right: box.right, name });
      return "";
    }
    const middle = box.left + Math.min(box.width / 2, 10);
    return this.headers.find(({ left, right }) => left <= middle && middle < right)?.name ?? "";
  }
}
