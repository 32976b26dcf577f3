// Accessible names, after the W3C's computation, and the words for an icon that has none.

import { labelsOf } from "./labels";
import { ariaRole } from "./roles";
import { swatchWords } from "./swatches";
import { childrenOf, closest, contains, nearest, outward, referredTo } from "./tree";
import type { Role } from "./wire";

export const LONGEST_NAME = 300;
const NAMED_BY_CONTENT = new Set<Role>([
  ...(["link", "button", "clickable", "option", "checkbox", "radio", "switch"] as const),
  ...(["tab", "menuitem", "treeitem", "gridcell"] as const),
]);
const NEVER_TEXT = new Set(["script", "style", "noscript", "template", "select", "textarea", "input", "desc"]);
const UNTIDY = /[^\S ]|[\u200b\u00ad]| {2}/;

export function tidy(text: string | null | undefined, longest = LONGEST_NAME): string {
  if (!text) return "";
  const spaced = UNTIDY.test(text) ? text.replace(/[\u200b\ufeff\u00ad]/g, "").replace(/\s+/g, " ") : text;
  return spaced.trim().slice(0, longest);
}

/** A tree's or menu's item holds its children, which are no part of its name. */
export function isSubmenu(element: Element): boolean {
  const role = ariaRole(element);
  return role === "group" || role === "menu" || role === "listbox";
}

interface Reading {
  /** The control being named, which says nothing inside its own label. */
  except?: Element;
  /** Read what is drawn, and not what is told to a screen reader. */
  drawn?: boolean;
}

function readInside(element: Element, reading: Reading): string {
  let text = "";
  for (const child of childrenOf(element)) {
    if (text.length > 20 * LONGEST_NAME) break;
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element) text += readChild(child, reading);
  }
  return text.trim() === "" ? text + generatedWords(element) : text;
}

/** Words that a style sheet puts into an empty element. An icon font's glyphs are not words. */
function generatedWords(element: Element): string {
  const contents = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content);
  return contents.flatMap((content) => /^"([^"\\]*[\p{L}\p{N}]{2}[^"\\]*)"$/u.exec(content)?.[1] ?? []).join(" ");
}

function readChild(element: Element, reading: Reading): string {
  if (element === reading.except || NEVER_TEXT.has(element.localName) || isSubmenu(element)) return " ";
  if (element.localName === "title") return reading.drawn ? "" : ` ${element.textContent} `;
  const { display, visibility } = getComputedStyle(element);
  if (display === "none" || visibility === "hidden") return "";
  if (!reading.drawn) {
    if (element.getAttribute("aria-hidden") === "true") return "";
    const given = element.getAttribute("aria-label") ?? element.getAttribute("alt");
    if (given) return ` ${given} `;
  }
  const text = readInside(element, reading) || (reading.drawn ? "" : (element.getAttribute("title") ?? ""));
  return (display === "inline" && element.localName !== "br") || display === "contents" ? text : ` ${text} `;
}

export function contentText(element: Element, reading: Reading = {}): string {
  return tidy(readInside(element, reading));
}

/** The name that the page gives in so many words. */
export function givenName(element: Element, except?: Element): string {
  if (!element.hasAttribute("aria-labelledby")) return tidy(element.getAttribute("aria-label"));
  const labels = referredTo(element, "aria-labelledby").filter((label) => !contains(except, label));
  const said = labels.map((label) => label.getAttribute("aria-label") ?? contentText(label, { except }));
  return tidy(said.join(" ")) || tidy(element.getAttribute("aria-label"));
}

function nativeName(element: Element): string {
  const labelled = tidy(
    labelsOf(element)
      .map((label) => contentText(label, { except: element }))
      .join(" "),
  );
  if (element instanceof HTMLInputElement && ["submit", "reset", "button", "image"].includes(element.type)) {
    const implied = { submit: "Submit", reset: "Reset" }[element.type] ?? "";
    return tidy(element.alt || element.value) || labelled || implied;
  }
  return labelled || tidy(element.getAttribute("alt"));
}

/** A field inside a component, or inside an older combobox, goes by its wrapper's label. */
function wrapperName(element: Element): string {
  const root = element.getRootNode();
  const wrapper = closest(element.parentElement, "[role=combobox]") ?? (root instanceof ShadowRoot ? root.host : null);
  return wrapper ? givenName(wrapper) || nativeName(wrapper) || tidy(wrapper.getAttribute("label")) : "";
}

/** A scripted drop-down is often put right after the native list that it hides, which keeps the label. */
function replacedListName(element: Element): string {
  const before = [...outward(element)].slice(0, 4).map((at) => at.previousElementSibling);
  const list = before.find((at) => at instanceof HTMLSelectElement);
  return list && list.getBoundingClientRect().width <= 1 ? givenName(list) || nativeName(list) : "";
}

export function nameOf(element: Element, role: Role): string {
  const byContent = NAMED_BY_CONTENT.has(role);
  // A drop-down often lists itself among its labels, to have its value read out.
  return (
    givenName(element, byContent ? undefined : element) ||
    nativeName(element) ||
    (byContent ? contentText(element) : "") ||
    wrapperName(element) ||
    (role === "combobox" && element.localName !== "select" ? replacedListName(element) : "") ||
    (byContent || role === "image" ? tidy(element.getAttribute("title")) : "")
  );
}

const ICON_CLASS = /(?:^|[-_])(?:fa|bi|mdi|ri|ti|pi|glyphicon|lucide|feather|octicon|icons?|ico)[-_]+([a-z][\w-]*)/i;
const NOT_A_PICTURE = /^(?:solid|regular|light|brands|fw|lg|sm|xs|md|xl|only|button|btn|root|wrapper|left|right)$/i;

function picturedBy(element: Element): string {
  const classes = (element.getAttribute("class") ?? "").split(/\s+/);
  const byClass = classes.map((name) => ICON_CLASS.exec(name)?.[1]).find((word) => word && !NOT_A_PICTURE.test(word));
  const style = getComputedStyle(element);
  const file = element.localName === "a" ? null : (element.getAttribute("src") ?? element.getAttribute("href"));
  const picture = `${file ?? ""} ${style.backgroundImage} ${style.content}`;
  const byFile = picture.includes("data:") ? undefined : /([\w-]+)\.(?:svg|png|gif|webp)\b|#([\w-]+)/.exec(picture);
  const byData = element.getAttribute("data-icon") ?? /(\w+)Icon$/.exec(element.getAttribute("data-testid") ?? "")?.[1];
  return byData ?? byClass ?? byFile?.[1] ?? byFile?.[2] ?? "";
}

export function iconWords(element: Element): string {
  const pictured = [...[...element.querySelectorAll("*")].slice(0, 6), element].map(picturedBy).find(Boolean);
  const classes = (element.getAttribute("class") ?? "").split(/\s+/).filter((name) => /^[a-z-]{3,20}$/i.test(name));
  const words = pictured ?? swatchWords(element) ?? (classes.length <= 2 ? classes.join(" ") : "");
  return tidy(words.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]|\bicon\b/gi, " "), 40).toLowerCase();
}

/** What a person would call an obstacle. */
export function shortDescription(element: Element): string {
  const named = nearest(element, (at) => at !== document.body && at !== document.documentElement && givenName(at));
  const text = (named ? givenName(named) : "") || contentText(element, { drawn: true });
  const kind = ariaRole(named ?? element) || (named ?? element).localName;
  return text
    ? `the ${kind} "${tidy(text, 80)}"`
    : `an empty ${kind}${element.id ? ` (#${tidy(element.id, 40)})` : ""}`;
}
