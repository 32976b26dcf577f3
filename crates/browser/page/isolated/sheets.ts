// Finds the rules by which a state, such as having the focus, could change what a view holds.

/** No view holds any of these. */
const UNSEEN = /^(?:outline|box-shadow|caret-color|border-[\w-]*color)/;
const PSEUDO_ELEMENT = /::[\w-]+/g;

function* selectorsIn(rules: Iterable<CSSRule>, states: RegExp): Generator<string> {
  for (const rule of rules) {
    if (rule instanceof CSSImportRule) yield* selectorsIn(rule.styleSheet?.cssRules ?? [], states);
    const nests = rule instanceof CSSStyleRule ? rule.cssRules.length > 0 : rule instanceof CSSScopeRule;
    if (nests && states.test(rule.cssText)) throw new Error("a selector that has no meaning by itself");
    if (rule instanceof CSSStyleRule) {
      const matters = states.test(rule.selectorText) && [...rule.style].some((name) => !UNSEEN.test(name));
      // A pseudo-element is found by its owner. Each of a list has its own weight, so each is followed by itself.
      if (matters) yield* rule.selectorText.replace(PSEUDO_ELEMENT, ":is(*)").split(",");
    } else if ("cssRules" in rule) {
      yield* selectorsIn(rule.cssRules as CSSRuleList, states);
    }
  }
}

/** By their selectors, the elements that such rules style now. `undefined` where that cannot be told. */
export function styledBy(states: RegExp): Map<string, Element[]> | undefined {
  try {
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
    const selectors = sheets.flatMap((sheet) => [...selectorsIn(sheet.cssRules, states)]);
    return new Map(selectors.map((selector) => [selector, [...document.querySelectorAll(selector)]]));
  } catch {
    // Another site's style sheet cannot be read either.
    return undefined;
  }
}
