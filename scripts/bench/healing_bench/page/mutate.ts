// Seeded redesigns. A control keeps its mark for as long as it does what it did.

import { all } from "./truth.js";
import { OTHER_FIELD, OTHER_ORDER, OTHER_ROW, REWORDED, REWORDED_FIELD, REWORDED_ORDER } from "./wordings.js";

const ROWS = "#result_list tbody tr, #todo-list li";
const FIELDS = "input:not([type=submit], [type=button]), select, textarea";
const BANNER = `<form><h2>Stay in touch</h2><label>Email <input type="email" name="subscriber"></label>
  <label>Name <input name="subscriber_nick"></label> <button type="button">Not now</button> <button>Subscribe</button>
  <a href="/news/all">All news</a> <a href="/news/history">Our history</a></form>`;

let state = 0;

/** A linear congruential generator, from 0 up to 1. */
function random(): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

const pick = (choices: string[]) => choices[Math.floor(random() * choices.length)] ?? "";
const code = () => `x${Math.floor(random() * 2 ** 24).toString(16)}`;

function labelOf(element: HTMLElement): HTMLElement | undefined {
  return element.id ? all(`label[for="${element.id}"]`).find((label) => label.textContent.trim()) : undefined;
}

/** Rewrites the words that a person reads on it. False if it has none, or `change` gives none. */
function rewrite(element: HTMLElement, change: (text: string) => string | undefined): boolean {
  const attribute = element.matches("input[type=submit]") ? "value" : "placeholder";
  const holder = element.matches(FIELDS) ? labelOf(element) : element.matches("input") ? undefined : element;
  const old = (holder ? holder.textContent : element.getAttribute(attribute))?.trim().replace(/:$/, "");
  const text = old && change(old.replace(/\s+/g, " "));
  if (!text || holder?.querySelector("input")) return false;
  if (holder) holder.textContent = text;
  else element.setAttribute(attribute, text);
  return true;
}

const fill = (forms: string[], text: string) => pick(forms).replace(/^%/, text).replace("%", text.toLowerCase());

function reword(element: HTMLElement): void {
  rewrite(element, (text) => {
    const known =
      REWORDED[
        text
          .toLowerCase()
          .replace("’", "'")
          .replace(/ \(\d+\)/, "")
      ];
    if (known) return pick(known);
    if (element.matches(FIELDS)) return fill(REWORDED_FIELD, text);
    return element.matches("button, input, .addlink") ? fill(REWORDED_ORDER, text) : undefined;
  });
}

/** Keeps the id, the place and half of the time the name attribute. */
function supplant(element: HTMLElement): void {
  const others = element.matches(FIELDS) ? OTHER_FIELD : OTHER_ORDER;
  const keepsName = random() < 0.5;
  if (!rewrite(element, (text) => fill(others, text))) return;
  for (const attribute of ["data-truth", "title", "aria-label"]) element.removeAttribute(attribute);
  for (const label of all(`label[for="${element.id}"]`)) if (!label.textContent.trim()) label.remove();
  if (element.hasAttribute("href")) element.setAttribute("href", `/elsewhere/${pick(["a", "b", "c"])}`);
  if (element.hasAttribute("name") && !keepsName) element.setAttribute("name", "extra");
}

function retag(element: HTMLElement): void {
  if (!element.matches("a, button, input[type=submit]")) return;
  const other = document.createElement(element.matches("a") ? "button" : "a");
  for (const { name, value } of element.attributes) if (name !== "href") other.setAttribute(name, value);
  if (other.matches("a")) other.setAttribute("href", "#");
  other.append(...(element instanceof HTMLInputElement ? [element.value] : element.childNodes));
  element.replaceWith(other);
}

function labelToPlaceholder(element: HTMLElement): void {
  const label = element.matches("input[type=text], input[type=email], textarea") && labelOf(element);
  if (!label) return;
  element.setAttribute("placeholder", label.textContent.trim().replace(/:$/, ""));
  label.remove();
}

function remove(element: HTMLElement): void {
  labelOf(element)?.remove();
  element.remove();
}

function changeControls(): void {
  const changes: [number, (element: HTMLElement) => void][] = [
    [0.1, remove],
    [0.16, supplant],
    [0.34, reword],
    [0.42, retag],
    [0.47, labelToPlaceholder],
  ];
  for (const element of all("[data-truth]")) {
    const roll = random();
    const change = changes.find(([below]) => roll < below)?.[1];
    // A row's own name is data, which `changeRows` changes.
    const isData = element.matches("a") && element.closest(`${ROWS}, tbody th`) !== null;
    if (!isData) change?.(element);
  }
}

/** Some rows go, and some give way to a record with a name much like theirs. */
function changeRows(): void {
  for (const row of all(ROWS)) {
    const roll = random();
    const title = row.querySelector("th a, label");
    if (roll < 0.15) row.remove();
    if (roll < 0.15 || roll >= 0.3 || !title) continue;
    const old = title.textContent.trim();
    const name = pick(OTHER_ROW).replace("%", old);
    title.textContent = name;
    title.setAttribute("href", `${location.pathname}99/change/`);
    for (const element of all("[data-truth]", row)) {
      element.removeAttribute("data-truth");
      const label = element.getAttribute("aria-label");
      if (label) element.setAttribute("aria-label", label.replace(old, name));
    }
  }
}

function shuffle(selector: string): void {
  const things = all(selector);
  for (const parent of new Set(things.map((thing) => thing.parentElement))) {
    const own = things.filter((thing) => thing.parentElement === parent);
    const keyed = own.map((thing) => ({ thing, key: random() })).sort((one, other) => one.key - other.key);
    parent?.append(...keyed.map(({ thing }) => thing));
  }
}

function generateIds(): void {
  // TodoMVC's style sheet goes by ids, and would no longer hide what it should.
  for (const element of all("[data-truth][id]").filter((it) => !it.closest("#todoapp") || it.id !== "toggle-all")) {
    const id = code();
    for (const label of all(`label[for="${element.id}"]`)) label.setAttribute("for", id);
    element.id = id;
  }
}

function tableToCards(): void {
  const table = document.querySelector("#result_list");
  const cards = all("#result_list tbody tr").map((row) => {
    const card = document.createElement("article");
    for (const cell of row.children) {
      card.appendChild(document.createElement(cell.matches("th") ? "h3" : "p")).append(...cell.childNodes);
    }
    return card;
  });
  table?.replaceWith(...cards);
}

export function mutate(seed: string): void {
  state = new TextEncoder().encode(seed).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261);
  changeRows();
  changeControls();
  const redesigns = [
    generateIds,
    () => {
      for (const element of all("[data-truth][name]:not([type=radio])")) element.setAttribute("name", code());
    },
    () => {
      shuffle(ROWS);
    },
    () => {
      shuffle("fieldset.aligned > .form-row, #filters li, .submit-row > *");
    },
    () => {
      for (const bar of all(".submit-row")) bar.parentElement?.prepend(bar);
    },
    () => document.querySelector("#content, #todoapp")?.insertAdjacentHTML("beforebegin", BANNER),
    tableToCards,
  ];
  for (const redesign of redesigns) if (random() < 0.35) redesign();
}
