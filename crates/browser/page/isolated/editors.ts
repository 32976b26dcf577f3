// The caret and the text of a contenteditable editor.

import { handleOf } from "./handles";
import { piecesOf } from "./parts";
import { contains } from "./tree";

/** Empty height stands in for the lines that are not drawn. */
export function isPartlyDrawn(editor: Element): boolean {
  const isGap = (child: Element) =>
    child instanceof HTMLElement && !child.hasChildNodes() && parseFloat(child.style.height) > 100;
  return [...editor.children].some(isGap);
}

/** Selects a part of an editor, or puts the caret at its end. Whole fields are selected by key. */
export function selectPart(id: string, atEnd: boolean): boolean {
  const handle = handleOf(id);
  const pieces = handle?.part ? piecesOf(handle) : [];
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return false;
  getSelection()?.setBaseAndExtent(first, 0, last, last.childNodes.length);
  if (atEnd) getSelection()?.collapseToEnd();
  return true;
}

/** How much of an editor's text lies after the caret. */
export function textAfterCaret(id: string): number {
  const element = handleOf(id)?.element;
  const selection = getSelection();
  if (!element || !selection?.rangeCount) return 0;
  const rest = selection.getRangeAt(0).cloneRange();
  if (!contains(element, rest.endContainer)) return 0;
  rest.collapse(false);
  rest.setEnd(element, element.childNodes.length);
  return rest.toString().length;
}

/** Chromium counts two characters between paragraphs, and so leaves the caret one short for each break it inserts. */
export function catchUpCaret(id: string, after: number, breaks: number): void {
  for (let moved = 0; moved < breaks && textAfterCaret(id) > after; moved++) {
    getSelection()?.modify("move", "forward", "character");
  }
}

/** Hands the text to the editor's own paste handler, leaving the clipboard alone. False if it has none. */
export function offerPaste(id: string, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  return handleOf(id)?.element.dispatchEvent(paste) === false;
}
