// How steps and conditions are shown, and what a new one of each kind is.
import CircleCheck from "@lucide/svelte/icons/circle-check";
import ListOrdered from "@lucide/svelte/icons/list-ordered";
import MousePointerClick from "@lucide/svelte/icons/mouse-pointer-click";
import Repeat from "@lucide/svelte/icons/repeat";
import Split from "@lucide/svelte/icons/split";
import Table from "@lucide/svelte/icons/table";
import Variable from "@lucide/svelte/icons/variable";
import Workflow from "@lucide/svelte/icons/workflow";
import { keys, list, text, type Data, type Keys, type Value } from "./file";
import { kindOf, type Kind } from "./steps";

export const KIND: Record<Kind, { word: string; Icon: typeof Split; blank: Value }> = {
  do: { word: "Plain step", Icon: MousePointerClick, blank: "" },
  if: { word: "If", Icon: Split, blank: { if: { shows: "" }, then: [] } },
  for_each: { word: "For each", Icon: ListOrdered, blank: { for_each: "row", rows: "", steps: [] } },
  repeat: { word: "Repeat until", Icon: Repeat, blank: { repeat: [], until: { shows: "" }, at_most: 20 } },
  check: { word: "Check", Icon: CircleCheck, blank: { check: { shows: "" } } },
  set: { word: "Set a value", Icon: Variable, blank: { set: { value: "" } } },
  extract: { word: "Extract", Icon: Table, blank: { extract: "" } },
  call: { word: "Call", Icon: Workflow, blank: { call: "" } },
};

/** The parts of a condition. */
export const PART: Record<string, { word: string; hint?: string; blank?: Value }> = {
  shows: { word: "Page shows", hint: "Text" },
  element: { word: "Page has", hint: 'the "More" button' },
  url: { word: "Address has", hint: "/login*" },
  title: { word: "Title has", hint: "Text" },
  count: { word: "Count of", blank: { of: "", at_least: 1 } },
  value: { word: "Value", hint: "total > 100" },
  state: { word: "State" },
  ask: { word: "Ask", hint: "A yes-or-no question" },
  not: { word: "Not", blank: { shows: "" } },
  any: { word: "Any of", blank: [{ shows: "" }] },
};

/** A condition in its long form. */
export function parts(condition: Data | undefined): Keys {
  return typeof condition === "string" ? { state: condition } : keys(condition);
}

const said = (data: Data | undefined) => text(data).trim() || "…";

function worded(condition: Data | undefined): string {
  const part = ([key, value]: [string, Data | undefined]): string => {
    const { of, at_least, at_most } = keys(value);
    const bounds = [at_least && `at least ${said(at_least)}`, at_most && `at most ${said(at_most)}`];
    const wordings: Record<string, () => string> = {
      shows: () => `the page shows “${said(value)}”`,
      element: () => `the page has ${said(value)}`,
      url: () => `the address has “${said(value)}”`,
      title: () => `the title has “${said(value)}”`,
      count: () => `there are ${bounds.filter(Boolean).join(" and ")} of ${said(of)}`,
      ask: () => `“${said(value)}”`,
      not: () => `not (${worded(value)})`,
      any: () => `(${list(value).map(worded).join(" or ")})`,
    };
    return wordings[key]?.() ?? said(value);
  };
  return Object.entries(parts(condition)).map(part).join(" and ") || "…";
}

/** A step in one line: the word that says its kind, if any, and the rest. */
export function heading(step: Keys): [string, string] {
  const named = step.as ? ` as ${said(step.as)}` : "";
  switch (kindOf(step)) {
    case "do":
      return ["", text(step.do).trim() || "New step"];
    case "if":
      return ["If", worded(step.if)];
    case "for_each": {
      const items = Array.isArray(step.in) ? step.in.map(text).join(", ") : (step.rows ?? step.in);
      return ["For each", `${said(step.for_each)} in ${said(items)}`];
    }
    case "repeat":
      return ["Repeat until", worded(step.until)];
    case "check":
      return ["Check that", worded(step.check)];
    case "call":
      return ["Call", said(step.call) + named];
    case "extract":
      return ["Extract", said(step.extract) + named];
    case "set": {
      const values = Object.entries(keys(step.set)).map(([name, value]) => `${name} to ${said(value)}`);
      return ["Set", values.join(", ")];
    }
    case undefined:
      return ["", "A step of no known kind"];
  }
}

/** A fingerprint at a glance. */
export function remembered(print: Data | undefined): string {
  const { role, container, name, label, row } = keys(print);
  const caption = text(name) || text(label);
  return [
    text(container) || text(role) || "element",
    caption && `“${caption}”`,
    text(row) && `in the row “${text(row)}”`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The signs in an effect besides its texts. */
export function signs(effect: Data | undefined): string[] {
  const { address, writes, downloads, becomes, removes_row } = keys(effect);
  return [
    text(address) && `leads to ${text(address)}`,
    text(writes) && `sends ${text(writes)}`,
    downloads === "true" ? "downloads a file" : "",
    text(becomes) && `leaves it ${text(becomes)}`,
    removes_row === "true" ? "removes its row" : "",
  ].filter(Boolean);
}
