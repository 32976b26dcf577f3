// Carries the cause through requests and their bodies.

import { Promise, Request, Response, XMLHttpRequest, whenSettled } from "./builtins";
import { cause, enter, isBackground, noteRequest, track } from "./cause";
import { listen, wrap } from "./wrap";

/** Each request is a short step from the action, so that an endless chain of them is let go. */
const REQUEST_DEPTH = 0.125;
/** While a copy of a stream is being read, the page cannot end its own. */
const LONGEST_READING_MS = 2500;

function followPromise(result: unknown): unknown {
  if (!(result instanceof Promise)) return result;
  const given = cause();
  const end = track("requests", given);
  return whenSettled(result, () => {
    enter({ ...given, depth: given.depth + REQUEST_DEPTH });
    end();
  });
}

/** The browser shows an answer's body to Tiller only once something has read it, which the page may never do. */
async function readAnswer(answer: unknown): Promise<void> {
  const response: unknown = await answer;
  if (!(response instanceof Response) || !/[/+]json\s*(;|$)/.test(response.headers.get("content-type") ?? "")) return;
  await response.clone().body?.pipeTo(new WritableStream(), { signal: AbortSignal.timeout(LONGEST_READING_MS) });
}

function isWrite([resource, options]: unknown[]): boolean {
  const methodOf = (given: unknown): unknown => (given instanceof Object ? Reflect.get(given, "method") : undefined);
  const method = methodOf(options) ?? methodOf(resource);
  return typeof method === "string" && method.toUpperCase() !== "GET";
}

export function followRequests(): void {
  wrap(window, "fetch", (call, args) => {
    const [resource] = args;
    noteRequest(resource instanceof Request ? resource.url : String(resource), cause());
    const answer = call(args);
    if (isWrite(args) && !isBackground(cause())) readAnswer(answer).catch(() => undefined);
    return followPromise(answer);
  });
  for (const reader of ["json", "text", "blob", "arrayBuffer", "formData"]) {
    wrap(Response.prototype, reader, (call, args) => followPromise(call(args)));
  }
  for (const reader of ["text", "arrayBuffer"]) {
    wrap(Blob.prototype, reader, (call, args) => followPromise(call(args)));
  }
  wrap(Navigator.prototype, "sendBeacon", (call, args) => {
    noteRequest(String(args[0]), cause());
    return call(args);
  });

  const causes = new WeakMap<XMLHttpRequest, ReturnType<typeof cause>>();
  wrap(XMLHttpRequest.prototype, "open", (call, args, request) => {
    noteRequest(String(args[1]), cause());
    if (request instanceof XMLHttpRequest) {
      const resume = () => {
        enter(causes.get(request) ?? null);
      };
      if (!causes.has(request)) listen(request, "readystatechange", resume, { capture: true });
      causes.set(request, cause());
    }
    return call(args);
  });
  wrap(XMLHttpRequest.prototype, "send", (call, args, request) => {
    const result = call(args);
    if (request instanceof XMLHttpRequest && request.readyState !== XMLHttpRequest.DONE) {
      listen(request, "loadend", track("requests", cause()), { once: true });
    }
    return result;
  });
}
