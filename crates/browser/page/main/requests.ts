// Carries the cause through requests and their bodies.

import { Promise, Request, XMLHttpRequest, whenSettled } from "./builtins";
import { cause, enter, noteRequest, track } from "./cause";
import { listen, wrap } from "./wrap";

/** Each request is a short step from the action, so that an endless chain of them is let go. */
const REQUEST_DEPTH = 0.125;

function followPromise(result: unknown): unknown {
  if (!(result instanceof Promise)) return result;
  const given = cause();
  const end = track("requests", given);
  return whenSettled(result, () => {
    enter({ ...given, depth: given.depth + REQUEST_DEPTH });
    end();
  });
}

export function followRequests(): void {
  wrap(window, "fetch", (call, args) => {
    const [resource] = args;
    noteRequest(resource instanceof Request ? resource.url : String(resource), cause());
    return followPromise(call(args));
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
