// Runs in an isolated world of every frame. Rust calls these by name; the page cannot reach or alter them.

import { beginChanges, nextChange, noteCarrying, watchRoot } from "./activity";
import { aimThroughFrame, bringIntoView, current, idAt } from "./aim";
import { begin } from "./beginning";
import { loadClipboard, watchClipboard } from "./clipboard";
import { controlledList, shownChoices } from "./dropdowns";
import { catchUpCaret, offerPaste, selectPart, textAfterCaret } from "./editors";
import { approachField, cellAround, editorInCell, field, fieldAtCaret, focus, gauge, wholeCode } from "./fields";
import { findText, showFound } from "./finding";
import { nameFrame } from "./frames";
import { handleOf, idOf, register } from "./handles";
import { isHeard } from "./hearing";
import { hiddenFields } from "./hidden";
import { filterKeys, setKeyMode } from "./keys";
import { drawIcon, nextLabel } from "./label";
import { watchMovers } from "./movers";
import { approachOption, forceValue, listOptions, optionElement, presetValue, stepAside } from "./natives";
import { watchPointer } from "./pointer";
import { awaitSuggestion, cancelChooser, carryOutOf, describeChooser, describePopup } from "./popups";
import { isPopupOpen, listedAs, noteChooser, openPopup, suspectFocus, watchPopups } from "./popups";
import { aim, followPress, guard, guardPresses, release, withdraw } from "./press";
import { watchClickListeners } from "./roles";
import { advanceSweep, restoreSweep, scrollPane, startSweep } from "./scrolling";
import { awaitLateEffect, nextFrame, oweFrame, noteField, report, settle, watchWork } from "./settle";
import { glance, snapshot } from "./snapshot";
import { isDrawn } from "./standins";
import { takeSuspects, watchHosts } from "./suspects";
import { adoptClosedRoot, allRoots, nearest } from "./tree";
import { insert, onlyLeaves, typeUnheard } from "./unheard";
import { rectOf, type Rect } from "./wire";

interface Match {
  id: string;
  rect: Rect;
  text: string;
}

/** Any visible element can be named by a selector, whether or not the snapshot lists it. */
function query(selector: string): Match[] | null {
  try {
    document.createDocumentFragment().querySelector(selector);
  } catch {
    return null;
  }
  return allRoots()
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .filter((element) => idOf(element) !== undefined || isDrawn(element))
    .slice(0, 100)
    .map((element) =>
      matchOf(
        element,
        nearest(element, (at) => idOf(at)?.startsWith("e") && handleOf(idOf(at) ?? "")?.identity),
      ),
    );
}

/** Part of a control stands for the control, so that the gate judges what the click would really do. */
function matchOf(element: Element, control: Element | undefined): Match {
  const id = idOf(control ?? element) ?? register("t", { element });
  const text = element instanceof HTMLElement ? element.innerText : element.textContent;
  return { id, rect: rectOf(element.getBoundingClientRect()), text: text.trim().slice(0, 20_000) };
}

const answeringInJson = {
  ...{ snapshot, glance, query, idAt, nameFrame, adoptClosedRoot, nextChange, nextFrame },
  ...{ begin, aim, aimThroughFrame, guard, followPress, withdraw, release, noteCarrying, awaitLateEffect, report },
  ...{ field, fieldAtCaret, wholeCode, focus, gauge, cellAround, editorInCell, shownChoices, controlledList },
  ...{ approachField, typeUnheard, onlyLeaves, selectPart, textAfterCaret, catchUpCaret, offerPaste },
  ...{ listOptions, approachOption, presetValue, stepAside, forceValue, setKeyMode },
  ...{ scrollPane, startSweep },
  ...{ openPopup, isPopupOpen, describePopup, suspectFocus, awaitSuggestion, listedAs, carryOutOf },
  ...{ noteChooser, describeChooser, cancelChooser, loadClipboard },
  ...{ nextLabel, drawIcon, isHeard, hiddenFields },
  ...{ findText, showFound },
  async settle(resumed: boolean) {
    await settle(resumed);
    return report();
  },
  async advanceSweep() {
    beginChanges(undefined);
    noteField(undefined);
    const moved = advanceSweep();
    if (moved) await settle();
    return moved;
  },
  async restoreSweep() {
    restoreSweep();
    await nextFrame();
  },
  width: () => innerWidth,
  origin: () => self.origin,
  insertOn: (origin: string, text: string) => self.origin === origin && insert(text),
  /** Sets or removes these items of local storage, and gives all that it then holds. */
  exchangeStorage(changes: Record<string, string | null>) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
    }
    return Object.fromEntries(Object.keys(localStorage).map((key) => [key, localStorage.getItem(key)]));
  },
  /** For a PDF that a script made, and that so never crossed the network. */
  async ownBytes() {
    const reader = new FileReader();
    reader.readAsDataURL(await (await fetch(location.href)).blob());
    await new Promise((resolve) => (reader.onloadend = resolve));
    return typeof reader.result === "string" ? reader.result.split(",")[1] : null;
  },
  scrollTo(id: string) {
    const handle = current(id);
    if (handle) bringIntoView(handle, "center");
    oweFrame();
    return handle !== undefined;
  },
  takesDrops(id: string) {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "file"));
    const over = new DragEvent("dragover", { bubbles: true, cancelable: true, composed: true, dataTransfer });
    return handleOf(id)?.element.dispatchEvent(over) === false;
  },
  option(id: string, index: number) {
    const element = optionElement(id, index);
    return element ? register("t", { element }) : null;
  },
};

// JSON text crosses CDP several times faster than the objects themselves.
const calls = Object.entries(answeringInJson).map(([name, call]: [string, (...args: never[]) => unknown]) => [
  name,
  async (...args: never[]) => JSON.stringify((await call(...args)) ?? null),
]);

Reflect.set(globalThis, "tiller", {
  ...Object.fromEntries(calls),
  suspects: takeSuspects,
  element: (id: string) => handleOf(id)?.element,
});

watchRoot(document);
watchWork();
watchHosts();
watchMovers();
watchClickListeners();
guardPresses();
filterKeys();
watchPopups();
watchPointer();
watchClipboard();
