// Watches the page change, and keeps what the current action caused apart from what happens anyway.

import { listenForGood } from "../lasting";
import { BEGIN, COPIED } from "../signals";
import { forgetMoves, inBackground, moverOf, passToBackground } from "./movers";
import { tidy } from "./names";
import { noteChanges } from "./restless";
import { marksError } from "./sight";
import { closest, contains, focusedElement, matches, nearest } from "./tree";
import { noteRefusal } from "./values";

const MOST_CHANGES = 2000;
const MOST_MESSAGES = 30;
const LONGEST_MESSAGE = 300;
/** Marks that any click leaves, on a dead button too. */
const TRACES_OF_A_CLICK = /focus|hover|ripple|press|touch|dirty|pristine|tabindex|describedby|modality|whatin/i;

/** What the current action has done to the page. */
class Changes {
  readonly attributes = new Map<Element, Map<string, string | null>>();
  /** Markup added, less markup removed. All zero when the page was only drawn again. */
  readonly markup = new Map<string, number>();
  readonly messages = new Map<string, boolean>();
  /** Changed, and perhaps about to fade in. */
  readonly fading = new Set<Element>();
  readonly selection = String(getSelection());
  readonly since = performance.now();
  count = 0;
  scrolled = false;
  /** An event that has an effect by its nature, such as a video starting. */
  signalled = false;
  /** It drags one thing to another. That selects text and is announced whether or not anything is dropped. */
  carries = false;
  target: Element | undefined;
}

let changes: Changes | undefined;
/** Grows with every change that is not background work. */
export let stirs = 0;
let anyChanges = 0;
let changedAt = 0;
let changesAtSnapshot = 0;
let seenTexts = new WeakSet<Text>();
const watched = new WeakSet<Node>();
const changeListeners = new Set<() => void>();

/** With null, a new snapshot starts. */
export function noteSeen(text: Text | null): void {
  if (text) {
    seenTexts.add(text);
    return;
  }
  record(observer.takeRecords());
  seenTexts = new WeakSet();
  changesAtSnapshot = anyChanges;
}

function noteMessage(element: Element | null, into: Changes): void {
  if (!element || into.messages.size >= MOST_MESSAGES || into.fading.size > 10 * MOST_MESSAGES) return;
  const { length } = element.textContent.trim();
  if (length === 0 || length > LONGEST_MESSAGE || !(element instanceof HTMLElement) || element.isContentEditable)
    return;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text instanceof Text; text = walker.nextNode()) {
    const parent = text.parentElement;
    if (!parent || seenTexts.has(text) || text.data.trim() === "") continue;
    const { width, height } = parent.getBoundingClientRect();
    const shown =
      parent.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && width > 1 && height > 1;
    const message = tidy(parent.innerText, LONGEST_MESSAGE);
    if (shown && message && (into.markup.get(text.data) ?? 1) > 0) {
      into.messages.set(message, nearest(parent, marksError) !== undefined);
    } else {
      into.fading.add(element);
    }
  }
}

function count(node: Node, by: number, into: Changes): void {
  const bare = node instanceof Element && node.textContent.trim() === "";
  if (node instanceof Comment || (bare && matches(node, "script, style, link, [class*=ripple i]"))) return;
  // Text is counted by itself too, so that a message can tell whether it is new or only drawn again.
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const keys = bare ? [`<${node.localName} ${node.getAttribute("class") ?? ""}>`] : [];
  if (node instanceof Text) keys.push(node.data);
  while (keys.length < 200 && walker.nextNode()) keys.push(walker.currentNode.nodeValue ?? "");
  for (const key of keys) if (key.trim()) into.markup.set(key, (into.markup.get(key) ?? 0) + by);
}

/** Whether only a screen reader is told of it. */
function isAnnouncement(node: Node): boolean {
  const region = closest(node instanceof Element ? node : node.parentElement, "[aria-live]");
  return region?.getBoundingClientRect().width === 1;
}

function noteCaused(mutation: MutationRecord, into: Changes): void {
  const { target, attributeName, oldValue } = mutation;
  if (attributeName && target instanceof Element) {
    const before = into.attributes.get(target) ?? new Map<string, string | null>();
    if (!before.has(attributeName)) into.attributes.set(target, before.set(attributeName, oldValue));
    return;
  }
  if (into.carries && isAnnouncement(target)) return;
  if (target instanceof Text) {
    count(new Text(oldValue ?? ""), -1, into);
    count(target, 1, into);
  }
  // A ripple is an empty box inside what was clicked.
  const inTarget = contains(into.target, target);
  const isRipple = (node: Node) =>
    inTarget && node instanceof Element && matches(node, "span, div") && node.textContent === "";
  for (const node of mutation.removedNodes) if (!isRipple(node)) count(node, -1, into);
  for (const node of mutation.addedNodes) if (!isRipple(node)) count(node, 1, into);
}

function record(mutations: MutationRecord[]): void {
  if (mutations.length === 0) return;
  const background = inBackground();
  noteChanges(mutations, background);
  const touched = new Set<Element | null>();
  for (const mutation of mutations) {
    const nodes = mutation.type === "childList" ? mutation.addedNodes : [mutation.target];
    for (const node of nodes) if (touched.size < 100) touched.add(node instanceof Element ? node : node.parentElement);
    if (!background && changes && changes.count++ < MOST_CHANGES) noteCaused(mutation, changes);
  }
  if (!background && changes && changes.count < MOST_CHANGES)
    for (const element of touched) noteMessage(element, changes);
  stir(background);
}

function stir(background: boolean): void {
  if (!background) stirs++;
  anyChanges++;
  changedAt = performance.now();
  for (const listener of changeListeners) listener();
}

/** Whose doing an event is. `nothing` is for one that tells of no change that matters. */
type Origin = "action" | "background" | "nothing";

/** A long line follows its caret, and goes back to its start when the focus leaves. */
function originOfScroll(pane: Element): Origin {
  return pane instanceof HTMLInputElement ? "nothing" : (moverOf(pane) ?? "action");
}

/** A player starts, loops and ends by itself, and has controls of its own. */
function originOfPlay(player: Element): Origin {
  return player === changes?.target || player === focusedElement() ? "action" : (moverOf(player) ?? "background");
}

/** A section or a dialog that opens changes an attribute too, whose cause is known. */
function originOfToggle(element: Element): Origin {
  return matches(element, "details, dialog:not([popover])") ? "nothing" : "action";
}

const observer = new MutationObserver(record);

export function watchRoot(root: Document | ShadowRoot): void {
  if (watched.has(root)) return;
  watched.add(root);
  const everything = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };
  observer.observe(root, everything);
  const listen = (type: string, listener: (event: Event) => void) => {
    if (root instanceof Document) listenForGood(type, listener);
    else root.addEventListener(type, listener, { capture: true, passive: true });
  };
  listen("invalid", noteRefusal);
  listen("change", ({ target }) => {
    if (changes && target instanceof Element && matches(target, "[type=checkbox], [type=radio]"))
      changes.signalled = true;
  });
  const on = (
    types: string[],
    handle: (into: Changes) => void,
    origin: (target: Element) => Origin = () => "action",
  ) => {
    const listener = (event: Event) => {
      const target = event.target instanceof Element ? event.target : document.scrollingElement;
      const from = target ? origin(target) : "action";
      if (from === "background") passToBackground(event);
      if (from === "action" && changes) handle(changes);
      if (from !== "nothing") stir(from === "background");
    };
    for (const type of types) listen(type, listener);
  };
  const signal = (into: Changes) => (into.signalled = true);
  on(["scroll"], (into) => (into.scrolled = true), originOfScroll);
  on(["play", "pause", "volumechange", "seeking"], signal, originOfPlay);
  on(["toggle"], signal, originOfToggle);
  on(["copy", "reset"], signal);
  on([COPIED, "beforeprint"], signal, () => (inBackground() ? "nothing" : "action"));
  on(["transitionend", "animationend"], (into) => {
    for (const element of [...into.fading]) if (into.fading.delete(element)) noteMessage(element, into);
  });
}

export function beginChanges(target: Element | undefined): void {
  record(observer.takeRecords());
  dispatchEvent(new Event(BEGIN));
  forgetMoves();
  changes = new Changes();
  changes.target = target;
}

export function noteCarrying(): void {
  if (changes) changes.carries = true;
}

/** Grows with every change or scroll, in the background too. */
export function changeCount(): number {
  record(observer.takeRecords());
  return anyChanges;
}

/** For how many milliseconds nothing has changed or scrolled, in the background either. */
export function restedFor(): number {
  return performance.now() - changedAt;
}

/** Undefined until the document's first action. */
export function beganAt(): number | undefined {
  return changes?.since;
}

const anyStyle = new Image().style;

function lasting(name: string, value: string | null): string | null {
  if (name !== "class" && name !== "style") return value;
  // The browser spells a style anew when a script touches it.
  if (name === "style") anyStyle.cssText = value ?? "";
  const words = name === "class" ? (value ?? "").split(/\s+/) : anyStyle.cssText.split(/;\s*/);
  return words
    .filter((word) => word && !TRACES_OF_A_CLICK.test(word))
    .sort()
    .join(" ");
}

function isRestyled(from: Changes): boolean {
  const selection = String(getSelection());
  const caretInTarget = from.target === focusedElement() && matches(from.target, ":read-write, select:open");
  if (from.signalled || from.count > MOST_CHANGES || caretInTarget) return true;
  const selects = selection !== "" && selection !== from.selection && !from.carries;
  if (selects || [...from.markup.values()].some(Boolean)) return true;
  return [...from.attributes].some(([element, before]) =>
    [...before].some(
      ([name, value]) =>
        !TRACES_OF_A_CLICK.test(name) && lasting(name, value) !== lasting(name, element.getAttribute(name)),
    ),
  );
}

export function effects(): { appeared: { text: string; error: boolean }[]; restyled: boolean; scrolled: boolean } {
  record(observer.takeRecords());
  return {
    appeared: [...(changes?.messages ?? [])].map(([text, error]) => ({ text, error })),
    restyled: changes !== undefined && isRestyled(changes),
    scrolled: changes?.scrolled ?? false,
  };
}

/** Resolves once anything has changed since the last snapshot, or after `longest` milliseconds. */
export function nextChange(longest: number): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      changeListeners.delete(done);
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, anyChanges === changesAtSnapshot ? longest : 0);
    changeListeners.add(done);
  });
}
