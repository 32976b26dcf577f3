// Finding elements and text, in every frame of the run's tab.

import { expect, type Frame, type Locator } from "@playwright/test";
import type { Run } from "./running";
import type { Values } from "./values";

export type Area = Frame | Locator;

export type Way = (page: Frame) => Locator;

export function escaped(words: string): string {
  return words
    .trim()
    .replace(/[.*+?^${}()|[\]\\/]/g, "\\$&")
    .replace(/["'`>]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`)
    .replace(/\s+/g, "\\s+");
}

/** A whole name, whatever its letter case and the marks that end a label. */
export function named(name: string): RegExp {
  if (name.trim() === "") throw new Error("An element cannot be found by an empty name.");
  return new RegExp(`^\\s*${escaped(name)}[\\s:*]*$`, "i");
}

/** Whole words. With `loose`, * stands for anything. */
export function saying(words: string, loose = false): RegExp {
  const pattern = (loose ? words.split("*") : [words]).map(escaped).join(".*");
  return new RegExp(`${/^\w/.test(words) ? "(?<!\\w)" : ""}${pattern}${/\w$/.test(words) ? "(?!\\w)" : ""}`, "i");
}

export function testId(area: Area, id: string): Locator {
  const attributes = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
  return area.locator(attributes.map((name) => `[${name}=${JSON.stringify(id)}]`).join());
}

export function field(area: Area, name: RegExp): Locator {
  const roles = ["textbox", "searchbox", "spinbutton", "combobox", "listbox", "checkbox", "radio", "switch"] as const;
  const labelled = area.getByLabel(name).and(area.locator("input, select, textarea, [contenteditable]"));
  return roles.reduce((all, role) => all.or(area.getByRole(role, { name })), labelled.or(area.getByPlaceholder(name)));
}

export function control(area: Area, name: RegExp): Locator {
  const roles = ["button", "link", "tab", "menuitem", "option", "treeitem", "gridcell"] as const;
  return roles.reduce((all, role) => all.or(area.getByRole(role, { name })), field(area, name));
}

/** The innermost of these containers that hold the words as one text. */
export function holding(page: Frame, area: Area, containers: string, words: RegExp): Locator {
  const has = page.getByText(words);
  return area.locator(containers, { has, hasNot: page.locator(containers, { has }) });
}

export function row(page: Frame, area: Area, words: RegExp): Locator {
  return holding(page, area, "tr, li, article, [role=row], [role=listitem]", words);
}

/** What a label stands for: the block after it, or else the line or section that it is in. */
export function beside(area: Area, label: RegExp): Locator {
  const block = "self::dt or self::div or self::p or self::th or self::td";
  return area.getByText(label).locator(`xpath=self::*[${block}]/following-sibling::*[1] | self::*[not(${block})]/..`);
}

/** The cells under a column's header. */
export function cell(area: Area, column: string): Locator {
  const header = `ancestor::table[1]//th[normalize-space() = concat('', '${column.replaceAll("'", `', "'", '`)}')]`;
  return area.locator(`xpath=.//td[${header}][count(preceding-sibling::*) = count(${header}/preceding-sibling::*)]`);
}

/** The first of these containers after a heading, or the one with that name or caption. */
export function titled(page: Frame, area: Area, containers: string, name: RegExp): Locator {
  const own = area.getByLabel(name).and(area.locator(containers));
  const captioned = area.locator(containers, { has: page.locator(":scope > caption", { hasText: name }) });
  const next = area
    .getByRole("heading", { name })
    .locator("xpath=following::*[self::table or self::ul or self::ol][1]");
  return own.or(captioned).or(next.and(area.locator(containers)));
}

/** All that the first way that finds anything finds. */
export async function findAll(run: Run, ...ways: Way[]): Promise<Locator[]> {
  for (const way of ways) {
    // A file input often hides behind its label.
    const seen = (page: Frame) =>
      way(page)
        .filter({ visible: true })
        .or(way(page).and(page.locator("[type=file]")));
    const found = await Promise.all(run.page.frames().map((frame) => seen(frame).all()));
    if (found.flat().length > 0) return found.flat();
  }
  return [];
}

/** Waits until just one element fits. */
export async function find(run: Run, ...ways: Way[]): Promise<Locator> {
  let found: Locator[] = [];
  run.missing = true;
  await expect(async () => {
    found = await findAll(run, ...ways);
    expect(found.length, "elements that fit the step's target").toBe(1);
  }).toPass({ timeout: 5000 });
  run.missing = false;
  return found[0] as Locator;
}

/** What a person can read on the page, with the fields' values and a dialog's message. */
export async function pageText(run: Run): Promise<string> {
  const frames = run.page.frames().map(async (frame) => {
    const fields = frame.locator("input:not([type=password]), textarea").filter({ visible: true });
    const values = await fields.evaluateAll((all: HTMLInputElement[]) => all.map((input) => input.value));
    return [...(await frame.locator("body").allInnerTexts()), ...values];
  });
  return [...(await Promise.all(frames)).flat(), await run.page.title(), ...run.messages]
    .join(" ")
    .replace(/\s+/g, " ");
}

export async function expectText(run: Run, words: RegExp, seconds = 10): Promise<void> {
  await expect(async () => {
    expect(await pageText(run)).toMatch(words);
  }).toPass({ timeout: seconds * 1000 });
}

export async function expectGone(run: Run, words: RegExp, seconds = 10): Promise<void> {
  await expect(async () => {
    expect(await pageText(run)).not.toMatch(words);
  }).toPass({ timeout: seconds * 1000 });
}

/** Whether the pattern is part of the address. * stands for anything. */
export function addressFits(url: string, pattern: string): boolean {
  const fits = new RegExp(pattern.split("*").map(escaped).join(".*"));
  return fits.test(url) || fits.test(decodeURI(url));
}

export async function read(element: Locator): Promise<string> {
  const shown = await element.evaluate((node: HTMLElement) => {
    if (node instanceof HTMLSelectElement) return Array.from(node.selectedOptions, (it) => it.label).join(", ");
    return node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement ? node.value : node.innerText;
  });
  return shown.trim();
}

/** A table's or a list's rows, each with its columns, its first words as `name`, and its whole `text`. */
export async function rows(container: Locator): Promise<Values[]> {
  return container.evaluate((node) => {
    const said = (part: Element) => (part as HTMLElement).innerText.replace(/\s+/g, " ").trim();
    const headers = Array.from(node.querySelectorAll("thead th, tr:first-child > th, [role=columnheader]"), said);
    const all = Array.from(
      node.querySelectorAll<HTMLElement>("tr:has(> td), li, article, [role=row]:has([role$=cell])"),
    );
    const shown = all.filter((it) => it.checkVisibility() && !all.some((other) => other !== it && other.contains(it)));
    return shown
      .filter((it) => headers.length < 2 || it.children.length > 1)
      .map((it) => {
        const cells = Array.from(it.children, said);
        const name = it.innerText.split(/[\t\n]/).find((words) => words.trim() !== "");
        return {
          name: name?.trim(),
          text: said(it),
          ...Object.fromEntries(headers.map((key, at) => [key, cells[at]])),
        };
      });
  });
}

/** How many elements fit. For a table or a list, how many rows it has. */
export async function count(run: Run, ...ways: Way[]): Promise<number> {
  const [first, ...more] = await findAll(run, ...ways);
  if (first === undefined || more.length > 0) return first === undefined ? 0 : more.length + 1;
  const isList = await first.evaluate((node) => node.matches("table, tbody, ul, ol, [role=table], [role=grid]"));
  return isList ? (await rows(first)).length : 1;
}
