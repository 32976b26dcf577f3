// A headless Chromium has a clipboard of its own, which CDP cannot reach. Text crosses through copy events.

import { listenForGood } from "../lasting";
import { COPIED } from "../signals";
import { takesText } from "./roles";
import { isByHand, tell } from "./telling";
import { focusedElement } from "./tree";
import { isReadonly } from "./values";

/** Set while Tiller's own copy command runs. */
let incoming: { text: string; taken: boolean } | undefined;

/** Puts text on Chromium's clipboard, unheard by the page. False in a password field, where nothing is ever copied. */
export function loadClipboard(text: string): boolean {
  const load = (incoming = { text, taken: false });
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor is only for secure pages
  document.execCommand("copy");
  incoming = undefined;
  return load.taken;
}

function followCopy(event: ClipboardEvent): void {
  const focus = focusedElement();
  const allowed = event.type === "copy" || (focus !== null && takesText(focus) && !isReadonly(focus));
  let text = "";
  const read = () => {
    const selected = allowed ? getSelection()?.toString() : "";
    text = (event.defaultPrevented ? event.clipboardData?.getData("text/plain") : selected) ?? "";
  };
  read();
  // The data can be read only while the event lasts, and the page may stop it anywhere. These run after its listeners.
  const done = new AbortController();
  for (const at of event.composedPath()) {
    for (const capture of [true, false]) at.addEventListener(event.type, read, { capture, signal: done.signal });
  }
  setTimeout(() => {
    done.abort();
    if (text !== "") tell({ news: "copied", text, held: true });
  });
}

export function watchClipboard(): void {
  const hear = (event: Event) => {
    if (!(event instanceof ClipboardEvent) || !isByHand(event)) return;
    if (!incoming) {
      followCopy(event);
      return;
    }
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData("text/plain", incoming.text);
    incoming.taken = true;
  };
  listenForGood("copy", hear);
  listenForGood("cut", hear);
  listenForGood(COPIED, (event) => {
    const text: unknown = event instanceof CustomEvent ? event.detail : undefined;
    // The browser's own rule: only just after a click or a key.
    if (typeof text === "string" && navigator.userActivation.isActive) tell({ news: "copied", text, held: false });
  });
}
