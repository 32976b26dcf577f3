// Finds the elements that may be drawn far from their place in the tree. To ask each of many thousands for its
// position takes longer than all the rest of a glance, so where they can be read the style sheets say which to ask.

import { allMatching } from "./searches";
import { contains } from "./tree";

const IN_FLOW = new Set(["", "static", "relative", "sticky"]);
/** These get a position from no style sheet of the page's. */
const BY_THEMSELVES = ["[style*=position i]", "dialog", "[popover]", ":fullscreen"];

/** Adds the selectors that take an element out of the flow. False if some of them cannot stand alone. */
function collect(rules: CSSRuleList, selectors: string[]): boolean {
  for (const rule of rules) {
    if ("style" in rule && rule.style instanceof CSSStyleDeclaration && !IN_FLOW.has(rule.style.position)) {
      if (!(rule instanceof CSSStyleRule) || /&|:scope/i.test(rule.selectorText)) return false;
      selectors.push(rule.selectorText);
    }
    const holder = rule instanceof CSSImportRule ? rule.styleSheet : rule;
    const inner = holder && "cssRules" in holder ? holder.cssRules : undefined;
    if (inner instanceof CSSRuleList && !collect(inner, selectors)) return false;
  }
  return true;
}

function namedBySheets(): Element[] | undefined {
  const selectors = [...BY_THEMSELVES];
  try {
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
    if (!sheets.every((sheet) => collect(sheet.cssRules, selectors))) return undefined;
    // The browser has short cuts for a single selector that it lacks for a list.
    return [...new Set(selectors)].flatMap((selector) => allMatching(document, selector));
  } catch {
    // Another site's sheet cannot be read, and a selector may need its sheet's namespaces.
    return undefined;
  }
}

export function isUndrawn(element: Element): boolean {
  return !element.checkVisibility() && getComputedStyle(element).display !== "contents";
}

/** The style of what is not drawn is worked out anew each time, but to ask every element would cost more. */
function mostlyDrawn(all: Element[]): Element[] {
  let undrawn: Element | undefined;
  return all.filter((element) => {
    if (contains(undrawn, element)) return false;
    undrawn = element.childElementCount > 2 && isUndrawn(element) ? element : undefined;
    return !undrawn;
  });
}

function floats(element: Element): boolean {
  return !IN_FLOW.has(getComputedStyle(element).position);
}

/** Those among `all` of a root's elements that are, or may be, fixed or absolute. `hosts` have a shadow root. */
export function floatingIn(root: Document | ShadowRoot, all: Element[], hosts: Element[]): Element[] {
  const named = root instanceof Document ? namedBySheets() : undefined;
  if (!named) return mostlyDrawn(all).filter((it) => floats(it) && it.checkVisibility());
  // A shadow root's own sheets reach its host and what it slots.
  const hosted = hosts.flatMap((host) => [host, ...host.children]);
  return [...named.filter((it) => it.checkVisibility()), ...hosted.filter((it) => it.checkVisibility() && floats(it))];
}
