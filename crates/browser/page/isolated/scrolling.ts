// Scrolls the page and its panes.

import { handleOf } from "./handles";
import { noteMoved } from "./movers";
import { oweFrame } from "./settle";
import { overflowOf, scrollsAcross, scrollsDown, showsIn, viewportBounds } from "./sight";
import { allRoots, contains, elementAt, matches, nearest } from "./tree";

export type Direction = "up" | "down" | "left" | "right" | "top" | "bottom";

/** A little of the last screenful stays, so that nothing falls between two looks. */
const SHARE_OF_A_SCREEN = 0.85;

function page(): Element {
  return document.scrollingElement ?? document.documentElement;
}

function panes(scrolls: (element: Element) => boolean): Element[] {
  const area = (pane: Element) => pane.clientWidth * pane.clientHeight;
  return allRoots()
    .flatMap((root) => [...root.querySelectorAll("*")])
    .filter((at) => at.scrollHeight > at.clientHeight || at.scrollWidth > at.clientWidth)
    .filter((at) => scrolls(at) && !matches(at, "textarea, select") && at.checkVisibility({ visibilityProperty: true }))
    .sort((a, b) => area(b) - area(a));
}

/** What a person would expect the wheel to move: an open dialog, else the page, else the largest pane. */
function mainPane(scrolls: (element: Element) => boolean, across: boolean): Element {
  const middle = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const floating = nearest(middle, (at) => getComputedStyle(at).position === "fixed");
  const { above, below, left, right } = overflowOf(page());
  const pageScrolls = (across ? left + right : above + below) > 40;
  const inView = () => panes(scrolls).find((pane) => showsIn(pane.getBoundingClientRect(), viewportBounds()));
  return (floating && nearest(middle, scrolls)) ?? (pageScrolls ? page() : (inView() ?? page()));
}

function move(pane: Element, direction: Direction): boolean {
  const [down, across] = [pane.clientHeight * SHARE_OF_A_SCREEN, pane.clientWidth * SHARE_OF_A_SCREEN];
  const by = {
    up: { top: -down },
    down: { top: down },
    left: { left: -across },
    right: { left: across },
    top: { top: -pane.scrollHeight },
    bottom: { top: pane.scrollHeight },
  }[direction];
  const before = [pane.scrollTop, pane.scrollLeft].join();
  pane.scrollBy({ ...by, behavior: "instant" });
  noteMoved(pane);
  oweFrame();
  return [pane.scrollTop, pane.scrollLeft].join() !== before;
}

export function scrollPane(id: string | null, direction: Direction): boolean {
  const across = direction === "left" || direction === "right";
  const scrolls = (element: Element) => (across ? scrollsAcross(element) : scrollsDown(element));
  const target = id === null ? undefined : handleOf(id)?.element;
  if (!target) return move(mainPane(scrolls, across), direction);
  const inner = scrolls(target) ? target : panes(scrolls).find((pane) => contains(target, pane));
  return move(inner ?? nearest(target, scrolls) ?? page(), direction);
}

interface SweptPane {
  pane: Element;
  start: number;
  /** It has been to its end, and is now going over what lay above the start. */
  wrapped: boolean;
}

let sweep: SweptPane[] = [];
let sweptSoFar = 0;

/** With an id, only the panes in and around that element. */
export function startSweep(id: string | null): void {
  const within = id === null ? undefined : handleOf(id)?.element;
  const inner = panes(scrollsDown).filter((pane) => !within || contains(within, pane) || contains(pane, within));
  sweep = [...inner, ...(within ? [] : [page()])].map((pane) => ({ pane, start: pane.scrollTop, wrapped: false }));
  sweptSoFar = 0;
}

/** How far down the pane's content is really there. Beyond that, a virtual list has only empty height. */
function drawnSpan(pane: Element): { top: number; bottom: number } {
  const origin = pane === page() ? -scrollY : pane.getBoundingClientRect().top - pane.scrollTop;
  let [top, bottom] = [Infinity, -Infinity];
  const walker = document.createTreeWalker(pane, NodeFilter.SHOW_TEXT);
  const rows: DOMRect[] = [];
  while (walker.nextNode()) {
    const holder = walker.currentNode.nodeValue?.trim() ? walker.currentNode.parentElement : null;
    // What fades in as it is scrolled to has not been seen yet.
    const box =
      holder?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && holder.getBoundingClientRect();
    if (box && box.height > 0) rows.push(box);
  }
  // Only the unbroken stretch around the view counts: a list keeps its focused row wherever that is.
  for (const box of rows.sort((a, b) => a.top - b.top)) {
    const broken = box.top - origin - bottom > pane.clientHeight / 2;
    if (broken && bottom > pane.scrollTop) break;
    if (broken) top = box.top - origin;
    bottom = Math.max(bottom, box.bottom - origin);
  }
  return { top, bottom };
}

/** Moves on to content that has not been in a snapshot yet. False when every pane is at its end. */
export function advanceSweep(): boolean {
  for (let swept = sweep[sweptSoFar]; swept; swept = sweep[++sweptSoFar]) {
    const { pane, start } = swept;
    if (!pane.isConnected) continue;
    const before = pane.scrollTop;
    noteMoved(pane);
    oweFrame();
    if (!swept.wrapped || before < start) {
      // What is already drawn was in the last snapshot, and can be skipped.
      const next = Math.max(
        before + pane.clientHeight * SHARE_OF_A_SCREEN,
        drawnSpan(pane).bottom - pane.clientHeight * 0.15,
      );
      pane.scrollTo({ top: next, behavior: "instant" });
      if (pane.scrollTop > before + 0.5) return true;
    }
    if (!swept.wrapped && start > 0) {
      swept.wrapped = true;
      pane.scrollTo({ top: 0, behavior: "instant" });
      return true;
    }
  }
  return false;
}

export function restoreSweep(): void {
  for (const { pane, start } of sweep) pane.scrollTo({ top: start, behavior: "instant" });
  oweFrame();
  sweep = [];
}
