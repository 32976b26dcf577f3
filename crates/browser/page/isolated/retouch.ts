// Brings a view up to date after typing without walking the page again, where that must give the same.

import { beganAt, changeCount } from "./activity";
import { handleOf } from "./handles";
import { overflowOf } from "./sight";
import { snapshot } from "./snapshot";
import { focusedElement, shadowRoots } from "./tree";
import { invalidMessage, shownValueOf } from "./values";
import { flag, type FrameView } from "./wire";

/** A script can change a style sheet with no sign, so no view is carried further than this. */
const LASTS_MS = 250;
const STATES = /:(?:focus|(?:user-)?(?:in)?valid|placeholder-shown|in-range|out-of-range|[\w-]*autofill|dir\()/i;
/** No view holds any of these. */
const UNSEEN = /^(?:outline|box-shadow|caret-color|border-[\w-]*color)/;
const PSEUDO_ELEMENT = /::[\w-]+/g;

/** A view of the whole page, and all that it depends on which typing or time could change with no mutation. */
interface Original {
  view: FrameView;
  until: number;
  frame: string;
  selectors: string[];
  styled: Element[][];
}

let original: Original | undefined;
/** When the action began that last had a view from here. */
let servedFor: number | undefined;

/** The selectors by which a field's text or focus could restyle anything. It throws where they cannot be told. */
function* stateSelectors(rules: Iterable<CSSRule>): Generator<string> {
  for (const rule of rules) {
    if (rule instanceof CSSImportRule) yield* stateSelectors(rule.styleSheet?.cssRules ?? []);
    const nests = rule instanceof CSSStyleRule ? rule.cssRules.length > 0 : rule instanceof CSSScopeRule;
    if (nests && STATES.test(rule.cssText)) throw new Error("a selector that has no meaning by itself");
    if (rule instanceof CSSStyleRule) {
      const matters = STATES.test(rule.selectorText) && [...rule.style].some((name) => !UNSEEN.test(name));
      // A pseudo-element is found by its owner. Each of a list has its own weight, so each is followed by itself.
      if (matters) yield* rule.selectorText.replace(PSEUDO_ELEMENT, ":is(*)").split(",");
    } else if ("cssRules" in rule) {
      yield* stateSelectors(rule.cssRules as CSSRuleList);
    }
  }
}

function styledBy(selectors: string[]): Element[][] {
  return selectors.map((selector) => [...document.querySelectorAll(selector)]);
}

/** `undefined` while something may change by itself. */
function frameOf(): string | undefined {
  const loaded = document.readyState === "complete" && document.fonts.status === "loaded";
  const rests = loaded && document.getAnimations().length === 0 && [...document.images].every((it) => it.complete);
  const page = document.scrollingElement;
  return rests && page ? JSON.stringify([changeCount(), innerWidth, innerHeight, overflowOf(page)]) : undefined;
}

function originalOf(view: FrameView): Original | undefined {
  const frame = frameOf();
  const isWhole = shadowRoots.size === 0 && !view.suspects && !view.nodes.some((node) => node.restless);
  if (frame === undefined || !isWhole) return undefined;
  try {
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
    const selectors = sheets.flatMap((sheet) => [...stateSelectors(sheet.cssRules)]);
    return { view, until: performance.now() + LASTS_MS, frame, selectors, styled: styledBy(selectors) };
  } catch {
    // Another site's style sheet cannot be read either.
    return undefined;
  }
}

function stillHolds({ until, frame, selectors, styled }: Original): boolean {
  const isSame = (now: Element[], then: Element[] = []) =>
    now.length === then.length && now.every((element, at) => element === then[at]);
  return (
    performance.now() < until && frameOf() === frame && styledBy(selectors).every((now, at) => isSame(now, styled[at]))
  );
}

/** `undefined` if a field is not as simple as that. */
function retouched(view: FrameView): FrameView | undefined {
  const focus = focusedElement();
  for (const node of view.nodes) {
    const handle = handleOf(node.id);
    if (handle?.part) return undefined;
    if (!handle?.identity) continue;
    node.value = shownValueOf(handle, handle.identity.role);
    node.focused = flag(handle.element === focus);
    node.invalid = invalidMessage(handle.element);
  }
  return { ...view, drifted: [] };
}

/** Called before typing begins. Any other action, such as a tick, can change the page with no mutation. */
export function dropViewUnlessInARow(): void {
  if (servedFor !== beganAt()) original = undefined;
}

/** The whole page, after text has gone into a field that has kept its place. */
export function viewAfterTyping(): FrameView {
  servedFor = beganAt();
  const known = original && stillHolds(original) ? retouched(original.view) : undefined;
  if (known) return known;
  const view = snapshot();
  original = originalOf(view);
  return view;
}
