// Counts the work that the browser does by itself: in its databases and caches, on files, and with ciphers.
//
// No cause is carried through it, since a page's actions and its background work wait for the same database.

import { EventTarget, Promise, whenSettled } from "./builtins";
import { cause, track } from "./cause";
import { listen, wrap } from "./wrap";

/** For each kind and its methods, the events that end the work. They come to what a call gives, or else to its owner. */
const BY_EVENTS = [
  { kind: IDBFactory, methods: ["open", "deleteDatabase"], ends: ["success", "error", "blocked"] },
  { kind: IDBDatabase, methods: ["transaction"], ends: ["complete", "abort"] },
  { kind: FileReader, methods: ["readAsText", "readAsDataURL", "readAsArrayBuffer"], ends: ["loadend"] },
];
/** All their methods give a promise. They exist only on a secure site. */
const BY_PROMISES = ["CacheStorage", "Cache", "SubtleCrypto"];

export function followStorage(): void {
  for (const { kind, methods, ends } of BY_EVENTS) {
    for (const method of methods) {
      wrap(kind.prototype, method, (call, args, owner) => {
        const result = call(args);
        const source = result ?? owner;
        if (!(source instanceof EventTarget)) return result;
        const end = track("storage", cause());
        for (const type of ends) listen(source, type, end, { once: true });
        return result;
      });
    }
  }
  for (const name of BY_PROMISES) {
    const kind: unknown = Reflect.get(window, name);
    const prototype = kind instanceof Function ? (kind.prototype as object) : {};
    for (const [method, property] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (!property.enumerable || "get" in property) continue;
      wrap(prototype, method, (call, args) => {
        const result = call(args);
        return result instanceof Promise ? whenSettled(result, track("storage", cause())) : result;
      });
    }
  }
}
