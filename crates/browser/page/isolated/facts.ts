// Describes one control: its name, value, state and hints.

import type { Handle } from "./handles";
import { contentText, givenName, iconWords, nameOf, tidy } from "./names";
import { MOST_OPTIONS } from "./natives";
import { piecesOf } from "./parts";
import { isEditor, takesText } from "./roles";
import { closest, holds, matches } from "./tree";
import { ariaState, checkedState, invalidMessage, isDisabled, isReadonly, shownValueOf } from "./values";
import { flag, orNothing, type Facts, type Hints, type Role } from "./wire";

const LONGEST_URL = 500;
const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
const NAMING = ["data-action", "data-method", "data-turbo-method", "class"];
const HTMX_WRITE = /^(?:data-)?hx-(post|put|patch|delete)$/;

export function formOf(element: Element): HTMLFormElement | null {
  return "form" in element && element.form instanceof HTMLFormElement ? element.form : null;
}

/** Read from the attribute, because a field named "action" hides the property. */
export function formAction(form: Element, button?: Element): string {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  return (URL.parse(action, action ? document.baseURI : location.href)?.href ?? "").slice(0, LONGEST_URL);
}

export function isSubmit(element: Element): boolean {
  const button = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return button && (element.type === "submit" || element.type === "image");
}

/** By its form, the button that Enter presses, whether it shows or not. `form.elements` would leave images out. */
export function defaultButtons(forms: Iterable<Element>): Map<Element, Element> {
  const found = new Map<Element, Element>();
  for (const root of new Set([...forms].map((form) => Node.prototype.getRootNode.call(form)))) {
    for (const button of (root as Document | ShadowRoot).querySelectorAll("button, input")) {
      const form = isSubmit(button) ? formOf(button) : null;
      if (form && !found.has(form)) found.set(form, button);
    }
  }
  return found;
}

function placeholderOf(handle: Handle): string {
  const [element = handle.element] = handle.part === "boxes" ? [] : piecesOf(handle);
  const inner = isEditor(element) ? element.querySelector("[data-placeholder], [aria-placeholder]") : null;
  const said = [element, inner].flatMap((at) =>
    ["placeholder", "aria-placeholder", "data-placeholder"].map((name) => at?.getAttribute(name)),
  );
  return tidy(said.find(Boolean));
}

/** What the authors of a page call a control, which is the same in every language. */
function markupOf(element: Element, present: string[]): string {
  const own = NAMING.filter((name) => present.includes(name)).map((name) => element.getAttribute(name));
  const methods = present.map((name) => HTMX_WRITE.exec(name)?.[1]);
  const value = element instanceof HTMLButtonElement ? element.value : "";
  return tidy([value, element.firstElementChild?.getAttribute("class"), ...methods, ...own].join(" "));
}

function hintsOf(handle: Handle, role: Role, name: string): Hints {
  const { element } = handle;
  // Most have few attributes, and one question is cheaper than ten.
  const present = element.getAttributeNames();
  const attribute = (key: string) => (present.includes(key) ? orNothing(tidy(element.getAttribute(key))) : undefined);
  const form = formOf(element);
  const submits = form !== null && isSubmit(element);
  const pressed = ["button", "link", "clickable", "menuitem", "tab", "option", "gridcell"].includes(role);
  const plain = element.childElementCount === 0 && tidy(element.textContent) === name;
  const text = !pressed ? "" : plain ? name : contentText(element, { drawn: true });
  const accessKey = attribute("accesskey");
  const link = element instanceof HTMLAnchorElement ? element.href.slice(0, LONGEST_URL) : "";
  return {
    tag: element.localName,
    input_type: element instanceof HTMLInputElement ? element.type : undefined,
    placeholder: pressed ? undefined : orNothing(placeholderOf(handle)),
    tooltip: attribute("title"),
    text: text === name ? undefined : orNothing(text),
    icon: (pressed || role === "image") && !/[\p{L}\p{N}]/u.test(name) ? orNothing(iconWords(element)) : undefined,
    markup: ["button", "link", "clickable", "menuitem"].includes(role)
      ? orNothing(markupOf(element, present))
      : undefined,
    field: attribute("name"),
    html_id: attribute("id"),
    test_id: TEST_IDS.map(attribute).find(Boolean),
    autocomplete: attribute("autocomplete"),
    href: orNothing(submits ? formAction(form, element) : link),
    shortcut: orNothing([attribute("aria-keyshortcuts"), accessKey && `Alt+${accessKey}`].join(" ").trim()),
    submits: flag(submits),
    multiline: flag(element instanceof HTMLTextAreaElement || (isEditor(element) && handle.part !== "title")),
  };
}

export function handleName(handle: Handle, role: Role): string {
  const { element, part } = handle;
  if (part === "title" || part === "body") return part === "title" ? "Title" : "Body";
  if (part !== "boxes") return nameOf(element, role);
  const group = closest(element, "fieldset, [role=group]");
  const ownLabel = piecesOf(handle).some((box) => box !== element && nameOf(box, role)) ? "" : nameOf(element, role);
  return ownLabel || (group ? givenName(group) || tidy(group.querySelector("legend")?.textContent) : "");
}

export function factsOf(handle: Handle, role: Role, focus: Element | null): Facts {
  const { element, part } = handle;
  const name = handleName(handle, role);
  const details = element.localName === "summary" ? element.parentElement : null;
  const list = element instanceof HTMLSelectElement ? element : element instanceof HTMLInputElement && element.list;
  return {
    role,
    name: orNothing(name),
    value: shownValueOf(handle, role),
    checked: checkedState(element),
    expanded: details instanceof HTMLDetailsElement ? details.open : ariaState(element, "aria-expanded"),
    selected: flag(ariaState(element, "aria-selected") ?? ariaState(element, "aria-current")),
    disabled: flag(isDisabled(element)),
    readonly: flag(isReadonly(element)),
    required: flag(matches(element, "[required], [aria-required=true]")),
    focused: flag(part ? part !== "title" && piecesOf(handle).some((piece) => holds(piece, focus)) : element === focus),
    invalid: invalidMessage(element),
    editable: flag(part ?? takesText(element)),
    options: list ? [...list.options].slice(0, MOST_OPTIONS).map((o) => tidy(o.label || o.value)) : undefined,
    hints: hintsOf(handle, role, name),
  };
}
