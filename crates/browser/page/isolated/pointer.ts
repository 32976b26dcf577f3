// What the user's pointer is on: the cursor's shape there, and what its context menu should offer.

import { listenForGood } from "../lasting";
import { takesText } from "./roles";
import { rangeOver } from "./sight";
import { isByHand, tell, type Menu } from "./telling";
import { childrenOf, elementAt, focusedElement, matches, nearest } from "./tree";
import { isReadonly } from "./values";

const LONGEST_SELECTION = 200;
/** An image's address can hold the whole image. */
const LONGEST_MENU_ADDRESS = 100_000;
const MOST_TEXTS = 50;

function isOnText(element: Element, { clientX: x, clientY: y }: MouseEvent): boolean {
  const covers = (box: DOMRect) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  let tried = 0;
  for (const node of childrenOf(element)) {
    if (++tried > MOST_TEXTS) break;
    if (node instanceof Text && [...rangeOver(node).getClientRects()].some(covers)) return true;
  }
  return false;
}

function cursorAt(event: MouseEvent): string {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return "";
  const style = getComputedStyle(target);
  // A cursor that is a picture ends with the keyword that stands in for it.
  const keyword = /[a-z-]+$/.exec(style.cursor)?.[0] ?? "auto";
  if (keyword !== "auto") return keyword;
  return takesText(target) || (style.userSelect !== "none" && isOnText(target, event)) ? "text" : "";
}

function menuAt(event: MouseEvent): Menu {
  const [first] = event.composedPath();
  // A key opens the menu of what has the focus, which may be out of sight.
  const pointed = event.button === 2 ? elementAt({ x: event.clientX, y: event.clientY }) : null;
  const target = pointed ?? (first instanceof Element ? first : null);
  const link = nearest(target, (at) => matches(at, "a[href], area[href]"));
  const address = (url: string | undefined) => (url && url.length < LONGEST_MENU_ADDRESS ? url : null);
  const focus = focusedElement();
  const hidden = focus instanceof HTMLInputElement && focus.type === "password";
  return {
    kind: "menu",
    link: address(link && URL.parse(link.getAttribute("href") ?? "", link.baseURI)?.href),
    image: address(target instanceof HTMLImageElement ? target.currentSrc : undefined),
    selection: hidden ? "" : (getSelection()?.toString().slice(0, LONGEST_SELECTION) ?? ""),
    editable: focus !== null && takesText(focus) && !isReadonly(focus),
  };
}

export function watchPointer(): void {
  let told: string | undefined;
  const follow = (event: Event) => {
    if (!(event instanceof MouseEvent) || !isByHand(event)) return;
    const cursor = cursorAt(event);
    // Since this frame last told, the pointer may have been in another.
    if (cursor !== told || event.type === "pointerover") tell({ news: "cursor", cursor });
    told = cursor;
  };
  for (const type of ["pointerover", "pointermove", "pointerdown", "pointerup"]) listenForGood(type, follow);

  listenForGood("contextmenu", (event) => {
    if (!(event instanceof MouseEvent) || !isByHand(event)) return;
    const [rect, offer] = [{ x: event.clientX, y: event.clientY, width: 0, height: 0 }, menuAt(event)];
    setTimeout(() => {
      if (!event.defaultPrevented) tell({ news: "menu", rect, offer });
    });
  });
}
