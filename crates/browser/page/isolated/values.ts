// What a control holds, and the state that it is in.

import type { Handle } from "./handles";
import { contentText, tidy } from "./names";
import { piecesOf } from "./parts";
import { ariaRole, isEditor } from "./roles";
import { closest, contains, matches, nearest, referredTo } from "./tree";
import type { Role } from "./wire";

const LONGEST_VALUE = 20_000;

function editorText(element: Element): string {
  if (!(element instanceof HTMLElement)) return "";
  let text = element.innerText;
  // Some editors draw their placeholder as an element that cannot be edited.
  for (const ghost of element.querySelectorAll<HTMLElement>("[contenteditable=false]")) {
    if (matches(ghost, "[class*=placeholder i], [data-slate-placeholder]")) text = text.replace(ghost.innerText, "");
  }
  return text
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\u00a0/g, " ")
    .replace(/\n{2,}/g, "\n")
    .replace(/^\n|\n$/g, "");
}

function chosenOptions(list: HTMLSelectElement): string[] {
  return [...list.selectedOptions].map((option) => tidy(option.label));
}

/** In full, passwords included. */
export function valueOf(handle: Handle, role: Role | undefined): string | undefined {
  const { element, part } = handle;
  if (part === "boxes") return piecesOf(handle).reduce((all, box) => all + (valueOf({ element: box }, role) ?? ""), "");
  if (part === "segments") {
    const drawn = piecesOf(handle)[0]?.parentElement;
    const all = nearest(drawn ?? null, (at) => piecesOf(handle).every((segment) => contains(at, segment)));
    return tidy((all ?? element).textContent.replace(/[\u200e\u2066-\u2069]/g, ""));
  }
  if (part) return piecesOf(handle).map(editorText).join("\n");
  if (element instanceof HTMLSelectElement) return chosenOptions(element).join(", ");
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return [...(element.files ?? [])].map((file) => file.name).join(", ");
    return ["button", "submit", "reset", "image", "checkbox", "radio"].includes(element.type)
      ? undefined
      : element.value;
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return element.hasAttribute("value") ? `${String(element.value)} of ${String(element.max)}` : undefined;
  }
  if (role === "slider" || role === "spinbutton" || role === "progress") {
    return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? undefined;
  }
  if (isEditor(element) || role === "textbox") return editorText(element);
  // The cross that clears it and the arrow that opens it are no part of the choice.
  return role === "combobox" ? tidy(contentText(element, { drawn: true }).replace(/^[×✕]|[×✕▼▾]$/g, "")) : undefined;
}

/** As a view has it: cut short, and a password as dots. */
export function shownValueOf(handle: Handle, role: Role): string | undefined {
  const value = valueOf(handle, role)?.slice(0, LONGEST_VALUE);
  const hidden = handle.element instanceof HTMLInputElement && handle.element.type === "password";
  return hidden ? "•".repeat(value?.length ?? 0) : value;
}

export function ariaState(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(name);
  return value === null || value === "" || value === "undefined" ? undefined : value !== "false" && value !== "mixed";
}

export function checkedState(element: Element): boolean | undefined {
  if (element instanceof HTMLInputElement && ["checkbox", "radio"].includes(element.type)) return element.checked;
  const state = ariaState(element, "aria-checked") ?? ariaState(element, "aria-pressed");
  return state ?? (["checkbox", "radio", "switch"].includes(ariaRole(element)) ? false : undefined);
}

export function isDisabled(element: Element): boolean {
  return matches(element, ":disabled") || closest(element, "[aria-disabled=true]") !== null;
}

export function isReadonly(element: Element): boolean {
  return matches(element, "input[readonly], textarea[readonly], [aria-readonly=true]");
}

const refused = new WeakSet<EventTarget>();

export function noteRefusal({ target }: Event): void {
  if (target) refused.add(target);
}

export function invalidMessage(element: Element): string | undefined {
  if (refused.has(element) && matches(element, ":user-invalid") && "validationMessage" in element) {
    return tidy(String(element.validationMessage));
  }
  if (!ariaState(element, "aria-invalid")) return undefined;
  const messages = [...referredTo(element, "aria-errormessage"), ...referredTo(element, "aria-describedby")];
  return tidy(messages.find((message) => message.checkVisibility() && tidy(message.textContent))?.textContent);
}
