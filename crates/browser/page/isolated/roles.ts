// What kind of control an element is.

import { listenForGood } from "../lasting";
import { CLICKABLE } from "../signals";
import { closest } from "./tree";
import type { Role } from "./wire";

const ARIA_ROLES = new Map<string, Role>([
  ...(
    [
      ...["link", "button", "textbox", "searchbox", "spinbutton", "combobox", "option", "checkbox", "radio"],
      ...["switch", "slider", "tab", "menuitem", "treeitem"],
    ] as Role[]
  ).map((role) => [role, role] as const),
  ["menuitemcheckbox", "menuitem"],
  ["menuitemradio", "menuitem"],
  ["img", "image"],
  ["progressbar", "progress"],
]);

const INPUT_ROLES = new Map<string, Role>([
  ["button", "button"],
  ["submit", "button"],
  ["reset", "button"],
  ["image", "button"],
  ["checkbox", "checkbox"],
  ["radio", "radio"],
  ["range", "slider"],
  ["number", "spinbutton"],
  ["search", "searchbox"],
  ["file", "file"],
]);

const TAG_ROLES = new Map<string, Role>([
  ["button", "button"],
  ["summary", "button"],
  ["textarea", "textbox"],
  ["img", "image"],
  ["canvas", "canvas"],
  ["progress", "progress"],
  ["meter", "progress"],
]);

export const CONTROLS =
  "a[href], button, input:not([type=hidden]), select, textarea, [role=button], [role=link], [role=checkbox], " +
  "[role=combobox], [contenteditable=true]";

export function ariaRole(element: Element): string {
  return element.getAttribute("role")?.trim().split(" ")[0] ?? "";
}

export function isEditor(element: Element): element is HTMLElement {
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return false;
  if (element === document.body && document.designMode === "on") return true;
  // Where editors nest, the inner ones are the fields.
  return element.hasAttribute("contenteditable") && !element.querySelector("[contenteditable=true]");
}

export function roleOf(element: Element): Role | undefined {
  const declared = ARIA_ROLES.get(ariaRole(element));
  if (element instanceof HTMLInputElement) {
    const native = INPUT_ROLES.get(element.type) ?? (element.list ? "combobox" : "textbox");
    return native === "file" ? native : (declared ?? native);
  }
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  // An older pattern puts the role on a wrapper around the real field.
  if (declared === "combobox" && element.querySelector("input:not([type=hidden], [aria-hidden=true])"))
    return undefined;
  if (declared) return declared;
  if (isEditor(element)) return "textbox";
  // A link that is all of a tab is that tab.
  const isTabFace = () => closest(element, "[role=tab]")?.textContent.trim() === element.textContent.trim();
  if (element.localName === "a") return element.hasAttribute("href") && !isTabFace() ? "link" : undefined;
  return TAG_ROLES.get(element.localName);
}

export function isControlRole(role: Role | undefined): boolean {
  return role !== undefined && !["text", "heading", "image", "canvas", "progress"].includes(role);
}

export function takesText(element: Element): boolean {
  if (element instanceof HTMLInputElement) {
    return !INPUT_ROLES.has(element.type) || element.type === "number" || element.type === "search";
  }
  return element instanceof HTMLTextAreaElement || isEditor(element);
}

const listensForClicks = new WeakSet<EventTarget>();

export function watchClickListeners(): void {
  listenForGood(CLICKABLE, (event) => {
    if (event instanceof FocusEvent && event.relatedTarget) listensForClicks.add(event.relatedTarget);
  });
}

/** A handler alone is weak evidence: a container often listens for all that it holds. */
export function hasClickHandler(element: Element): boolean {
  return (
    listensForClicks.has(element) || element.hasAttribute("onclick") || element.getAttribute("draggable") === "true"
  );
}
