// Find in page. Matches are painted as CSS highlights, so no node of the page is added, split or changed.

import { childrenOf, matches, outward, parentOf } from "./tree";

const MOST_FOUND = 10_000;
const EVERY_FOUND = "tiller-found";
const SHOWN_FOUND = "tiller-shown";
/** Stands between blocks, so that no match runs from one into the next. */
const BLOCK_END = "\0";

interface FindableText {
  text: string;
  /** Each text node, with where it begins in `text`. */
  pieces: { node: Text; from: number }[];
}

let foundRanges: StaticRange[] = [];
let foundColours: CSSStyleSheet | undefined;

/** Highlights every match of the words, whatever their letter case and spacing. */
export function findText(words: string): { total: number; passed: number } {
  foundRanges = words.trim() === "" ? [] : rangesWith(words);
  CSS.highlights.delete(SHOWN_FOUND);
  CSS.highlights.delete(EVERY_FOUND);
  if (foundColours) document.adoptedStyleSheets = document.adoptedStyleSheets.filter((it) => it !== foundColours);
  if (foundRanges.length === 0) return { total: 0, passed: 0 };

  foundColours = new CSSStyleSheet();
  foundColours.replaceSync(`::highlight(${EVERY_FOUND}) { background: #ffe94d; color: #000 }
    ::highlight(${SHOWN_FOUND}) { background: #ff9632; color: #000 }`);
  document.adoptedStyleSheets.push(foundColours);
  CSS.highlights.set(EVERY_FOUND, new Highlight(...foundRanges));
  const firstInView = foundRanges.findIndex((range) => foundBox(range).bottom > 0);
  return { total: foundRanges.length, passed: Math.max(firstInView, 0) };
}

export function showFound(index: number): void {
  const range = foundRanges[index];
  if (!(range?.startContainer instanceof Text)) return;
  CSS.highlights.set(SHOWN_FOUND, new Highlight(range));
  const holder = parentOf(range.startContainer);
  const box = foundBox(range);
  if (window !== top || box.top < 0 || box.bottom > innerHeight) {
    // Only this scrolls the frames around this one too.
    holder?.scrollIntoView({ block: window === top ? "center" : "nearest", inline: "nearest", behavior: "instant" });
  }
  // The holder may be far larger than the view.
  for (const pane of outward(holder)) {
    const isView = pane === document.scrollingElement;
    const edges = isView ? new DOMRect(0, 0, innerWidth, innerHeight) : pane.getBoundingClientRect();
    const at = foundBox(range);
    const down = at.top < edges.top || at.bottom > edges.bottom ? at.top - edges.top - edges.height / 2 : 0;
    const across = at.left < edges.left || at.right > edges.right ? at.left - edges.left - edges.width / 2 : 0;
    pane.scrollBy({ top: down, left: across, behavior: "instant" });
  }
}

function foundBox({ startContainer, startOffset, endContainer, endOffset }: StaticRange): DOMRect {
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(endContainer, endOffset);
  return range.getBoundingClientRect();
}

function rangesWith(words: string): StaticRange[] {
  const page: FindableText = { text: "", pieces: [] };
  if (innerWidth > 1 && innerHeight > 1) gatherFindable(document.documentElement, page);
  const pattern = words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const ranges: StaticRange[] = [];
  let at = 0;
  const pieceWith = (letter: number) => {
    while ((page.pieces[at + 1]?.from ?? Infinity) <= letter) at += 1;
    return page.pieces[at];
  };
  for (const { index, 0: match } of page.text.matchAll(new RegExp(pattern, "giu"))) {
    const [first, last] = [pieceWith(index), pieceWith(index + match.length - 1)];
    if (!first || !last || ranges.length === MOST_FOUND) break;
    const start = { startContainer: first.node, startOffset: index - first.from };
    const endOffset = Math.min(index + match.length - last.from, last.node.length);
    if (start.startOffset < first.node.length) {
      ranges.push(new StaticRange({ ...start, endContainer: last.node, endOffset }));
    }
  }
  return ranges;
}

function gatherFindable(element: Element, page: FindableText): void {
  const { display, visibility, contentVisibility } = getComputedStyle(element);
  const isDrawnHere = display === "contents" || element.checkVisibility();
  if (!isDrawnHere || contentVisibility === "hidden" || matches(element, "select, textarea, iframe, noscript")) return;
  const showsText = visibility === "visible" && !matches(element, "details:not([open])");
  const edge = matches(element, "br") || !/^(inline|contents)/.test(display) ? BLOCK_END : "";
  page.text += edge;
  for (const child of childrenOf(element)) {
    if (child instanceof Element) gatherFindable(child, page);
    else if (child instanceof Text && showsText) {
      page.pieces.push({ node: child, from: page.text.length });
      page.text += child.data;
    }
  }
  page.text += edge;
}
