// A page's "Copy" button writes to the clipboard with no event, so the text is passed on from here.

import { CustomEvent, dispatch } from "./builtins";
import { COPIED } from "../signals";
import { wrap } from "./wrap";

function passOn(text: unknown): void {
  if (typeof text === "string") dispatch(new CustomEvent(COPIED, { detail: text }));
}

async function plainTextOf(items: unknown): Promise<string | undefined> {
  const item: unknown = Array.isArray(items) ? items[0] : undefined;
  const isText = item instanceof ClipboardItem && item.types.includes("text/plain");
  return isText ? (await item.getType("text/plain")).text() : undefined;
}

export function followCopying(): void {
  // Only secure pages have it.
  if (typeof Clipboard === "undefined") return;
  wrap(Clipboard.prototype, "writeText", (call, args) => {
    passOn(args[0]);
    return call(args);
  });
  wrap(Clipboard.prototype, "write", (call, args) => {
    // The page hears of a bad item from its own call.
    plainTextOf(args[0]).then(passOn, () => undefined);
    return call(args);
  });
}
