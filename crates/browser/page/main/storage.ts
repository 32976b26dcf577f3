// Carries the cause through work that the browser does by itself: its databases and caches, files, and ciphers.

import { AbortController, EventTarget } from "./builtins";
import { answered, cause, enter, followPromise, track } from "./cause";
import { listen, wrap } from "./wrap";

/** Some of these exist only on a secure site. */
const PROMISED = {
  CacheStorage: ["open", "match", "has", "keys", "delete"],
  Cache: ["match", "matchAll", "keys", "put", "delete"],
  SubtleCrypto: ["importKey", "deriveKey", "deriveBits", "decrypt", "encrypt", "digest", "sign", "verify"],
};

/** The events of a transaction's requests pass through it, so one listener there hears them all. */
function followEvents(source: unknown, ends: string[], others: string[]): void {
  if (!(source instanceof EventTarget)) return;
  const given = cause();
  // It is waited for no longer than a timer, since another tab can hold a database for ever.
  const end = track("timers", given);
  const over = new AbortController();
  const hear = ({ type }: Event) => {
    enter(answered(given));
    if (!ends.includes(type)) return;
    end();
    over.abort();
  };
  for (const type of [...others, ...ends]) listen(source, type, hear, { capture: true, signal: over.signal });
}

export function followStorage(): void {
  wrap(IDBFactory.prototype, "open", (call, args) => {
    const request = call(args);
    followEvents(request, ["success", "error", "blocked"], ["upgradeneeded"]);
    return request;
  });
  wrap(IDBDatabase.prototype, "transaction", (call, args) => {
    const transaction = call(args);
    followEvents(transaction, ["complete", "abort"], ["success", "error"]);
    return transaction;
  });
  for (const read of ["readAsText", "readAsDataURL", "readAsArrayBuffer", "readAsBinaryString"]) {
    wrap(FileReader.prototype, read, (call, args, reader) => {
      const result = call(args);
      followEvents(reader, ["load", "error", "abort"], []);
      return result;
    });
  }
  for (const [kind, methods] of Object.entries(PROMISED)) {
    const owner: unknown = Reflect.get(window, kind);
    if (!(owner instanceof Function)) continue;
    for (const method of methods)
      wrap(owner.prototype as object, method, (call, args) => followPromise(call(args), "timers"));
  }
}
