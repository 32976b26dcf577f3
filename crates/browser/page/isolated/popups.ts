// Chromium opens its lists and pickers even where nobody can see them. So it decides when one opens, by whatever
// click, key or script, and this only notices and describes it.

import { listenForGood } from "../lasting";
import { frameElement, frameViewport } from "./frames";
import { handleOf, idOf, register } from "./handles";
import { tidy } from "./names";
import { takesText } from "./roles";
import { hasSuspects, suspect } from "./suspects";
import { isByHand, tell } from "./telling";
import { allRoots, closest, focusedElement, matches, shadowOf } from "./tree";
import { rectOf, type Rect } from "./wire";

const OPEN_POPUP = "select:open:not([multiple]), input:open";
const OPENING_KEYS = new Set([" ", "Enter", "ArrowDown", "ArrowUp", "F4"]);
const SUGGESTING_TYPES = new Set(["text", "search", "url", "tel", "email", "number"]);
const MOST_SUGGESTIONS = 100;
/** The `code` of the keys that stand in for a pop-up's own work. `STAND_IN` in `src/act/popups.rs`. */
const STAND_IN = "F24";

/** Many pages fetch a list's options only when it is opened. */
const optionWatch = new MutationObserver(() => {
  tell({ news: "options_changed" });
});
let takingSuggestion = false;
let chooserInput: HTMLInputElement | undefined;

function openControl(): Element | undefined {
  if (!CSS.supports("selector(:open)")) return undefined;
  const near = focusedElement()?.getRootNode();
  const roots = near instanceof ShadowRoot ? [near, ...allRoots()] : allRoots();
  const control = roots.map((root) => root.querySelector(OPEN_POPUP)).find((found) => found !== null);
  // A styled list is drawn in the page.
  const styled = (part?: string) => control && getComputedStyle(control, part).appearance === "base-select";
  return styled() && styled("::picker(select)") ? undefined : control;
}

function suggestingField(): HTMLInputElement | undefined {
  const field = focusedElement();
  const suggests = field instanceof HTMLInputElement && field.list && SUGGESTING_TYPES.has(field.type);
  return suggests && !field.readOnly ? field : undefined;
}

/** The focus seems to be on something that cannot take it, as when it is inside a closed shadow root. */
function unknownHost(): Element | undefined {
  const at = focusedElement();
  const odd = at instanceof HTMLElement && at !== document.body && at.tabIndex < 0;
  return odd && !shadowOf(at) && !takesText(at) ? at : undefined;
}

export function watchPopups(): void {
  const look = (event: Event, suggests: boolean) => {
    if (!isByHand(event)) return;
    // The pop-up opens after the page's own listeners.
    setTimeout(() => {
      if (openControl() ?? unknownHost() ?? (suggests && suggestingField())) tell({ news: "opened" });
    });
  };
  listenForGood("mousedown", (event) => {
    optionWatch.disconnect();
    look(event, false);
  });
  listenForGood("click", (event) => {
    look(event, true);
  });
  listenForGood("input", (event) => {
    if (!takingSuggestion && isByHand(event) && suggestingField()) look(event, true);
    takingSuggestion = false;
  });
  listenForGood("keydown", (event) => {
    if (!(event instanceof KeyboardEvent)) return;
    if (event.code === STAND_IN && event.key !== STAND_IN) {
      event.stopImmediatePropagation();
      if (event.key === "Escape") event.preventDefault();
    } else if (OPENING_KEYS.has(event.key)) look(event, event.key === "ArrowDown");
  });
}

function offeredOptions(list: HTMLSelectElement) {
  const isShown = (element: Element | null) => !element || getComputedStyle(element).display !== "none";
  return [...list.options].flatMap((option, index) => {
    const around = closest(option, "optgroup");
    const group = around instanceof HTMLOptGroupElement ? around : null;
    if (!isShown(option) || !isShown(group)) return [];
    const [label, disabled] = [tidy(option.label), matches(option, ":disabled")];
    return [{ index, label, group: group && tidy(group.label), disabled, selected: option.selected }];
  });
}

function suggestionsOf(field: HTMLInputElement) {
  const typed = field.value.toLowerCase();
  return [...(field.list?.options ?? [])]
    .filter(({ value, disabled }) => value !== "" && !disabled)
    .map(({ value, label }) => ({ value, label: label === value ? "" : tidy(label) }))
    .filter(({ value, label }) => `${value}\n${label}`.toLowerCase().includes(typed))
    .slice(0, MOST_SUGGESTIONS);
}

/** `Offer` in `protocol`. */
function offerOf(control: Element) {
  if (control instanceof HTMLSelectElement) return { kind: "list", options: offeredOptions(control) };
  if (!(control instanceof HTMLInputElement)) return undefined;
  if (control.type === "file") {
    const accept = control.accept.split(",").flatMap((type) => type.trim().toLowerCase() || []);
    return { kind: "files", multiple: control.multiple, folder: control.webkitdirectory, accept };
  }
  if (SUGGESTING_TYPES.has(control.type)) {
    const options = suggestionsOf(control);
    return options.length > 0 ? { kind: "suggestions", options } : undefined;
  }
  const { type: input, value, min, max, step, required } = control;
  const seconds = /:\d\d:/.test(value) || step === "any" || Number(step) % 60 > 0;
  return { kind: "picker", input, value, min, max, seconds, required };
}

/** `Found` in `src/tab/natives.rs`. */
function popupOf(element: Element | undefined) {
  const offer = element && offerOf(element);
  if (!element || !offer) return null;
  return { id: register("t", { element }, "piece"), rect: rectOf(element.getBoundingClientRect()), offer };
}

export function openPopup() {
  const control = openControl();
  if (control instanceof HTMLSelectElement) {
    optionWatch.observe(control, { subtree: true, childList: true, characterData: true });
  }
  return popupOf(control ?? suggestingField());
}

export function isPopupOpen(id: string): boolean {
  return matches(handleOf(id)?.element, OPEN_POPUP);
}

export function describePopup(id: string) {
  return popupOf(handleOf(id)?.element);
}

/** Whether CDP should be asked about a closed shadow root around the focus. */
export function suspectFocus(): boolean {
  const host = unknownHost();
  if (host) suspect(host, host.getBoundingClientRect());
  return host !== undefined && hasSuspects();
}

export function noteChooser(input: HTMLInputElement): void {
  chooserInput = input;
}

export function describeChooser() {
  return popupOf(chooserInput);
}

export function cancelChooser(): void {
  chooserInput?.dispatchEvent(new Event("cancel", { bubbles: true }));
}

/** Selects the field's text, for a suggestion to replace. */
export function awaitSuggestion(id: string): boolean {
  const field = suggestingField();
  takingSuggestion = field !== undefined && field === handleOf(id)?.element;
  if (takingSuggestion) field?.select();
  return takingSuggestion;
}

/** The ref that the last snapshot gave to the same element. */
export function listedAs(id: string): string | undefined {
  const element = handleOf(id)?.element;
  return element && idOf(element);
}

/** Carries a box from a child frame, whose viewport is `width` wide, into this one. */
export function carryOutOf(frame: string, width: number, rect: Rect): Rect {
  const element = frameElement(frame);
  if (!element) return rect;
  const { x, y, width: drawn } = frameViewport(element);
  const scale = width > 0 ? drawn / width : 1;
  return { x: x + rect.x * scale, y: y + rect.y * scale, width: rect.width * scale, height: rect.height * scale };
}
