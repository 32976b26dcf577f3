// Watches listeners being added: to find what is clickable, and to carry the cause through messages.

import { Element, EventSource, MessagePort, WebSocket, Worker, tellOf } from "./builtins";
import { CLICKABLE, HOST } from "../signals";
import { BACKGROUND, cause, enter, isBackground, notePosted, noteSocket, track, type Cause } from "./cause";
import { noteHearing } from "./hearing";
import { listen, watchHandler, wrap } from "./wrap";

const CLICKS = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown"]);

/** The cause that a source's next message will run under, and the wait that the message ends. */
const replies = new WeakMap<object, { cause: Cause; end?: () => void }>();
const otherPort = new WeakMap<object, MessagePort>();

function resumeCause({ currentTarget: source }: Event): void {
  const reply = source && replies.get(source);
  // A port that nobody here has posted to is fed from elsewhere, for unknown reasons.
  enter(reply?.cause ?? (source instanceof MessagePort ? null : BACKGROUND));
  reply?.end?.();
}

function noteListener(target: unknown, type: string): void {
  noteHearing(type);
  if (target instanceof Element) {
    if (CLICKS.has(type)) tellOf(CLICKABLE, target);
  } else if (target instanceof EventSource) {
    listen(target, type, resumeCause);
  } else if (type === "message") {
    if (target instanceof WebSocket || target instanceof MessagePort || target instanceof Worker) {
      listen(target, type, resumeCause);
    }
  }
}

export function followListeners(): void {
  wrap(EventTarget.prototype, "addEventListener", (call, args, target) => {
    if (typeof args[0] === "string") noteListener(target, args[0]);
    return call(args);
  });
  const handlers = [
    ...[HTMLElement, SVGElement].flatMap((kind) => [...CLICKS].map((type) => ({ kind, type }))),
    ...[EventSource, WebSocket, MessagePort, Worker].map((kind) => ({ kind, type: "message" })),
  ];
  for (const { kind, type } of handlers) {
    watchHandler(kind.prototype, `on${type}`, (target) => {
      noteListener(target, type);
    });
  }

  wrap(Element.prototype, "attachShadow", (call, args, host) => {
    const root = call(args);
    if (host instanceof Element && !host.shadowRoot) tellOf(HOST, host);
    return root;
  });

  // Frameworks schedule their drawing through a channel of their own.
  window.MessageChannel = new Proxy(MessageChannel, {
    construct(target, args, newTarget) {
      const channel = Reflect.construct(target, args, newTarget) as MessageChannel;
      otherPort.set(channel.port1, channel.port2).set(channel.port2, channel.port1);
      return channel;
    },
  });
  wrap(MessagePort.prototype, "postMessage", (call, args, port) => {
    const receiver = port instanceof MessagePort && otherPort.get(port);
    if (receiver) replies.set(receiver, { cause: cause() });
    notePosted(cause());
    return call(args);
  });
  wrap(Worker.prototype, "postMessage", (call, args, worker) => {
    if (worker instanceof Worker) replies.set(worker, { cause: cause() });
    notePosted(cause());
    return call(args);
  });
  wrap(WebSocket.prototype, "send", (call, args, socket) => {
    if (socket instanceof WebSocket && !isBackground(cause())) {
      noteSocket(socket.url);
      replies.get(socket)?.end?.();
      // A message need not be answered, so it is waited for no longer than a timer.
      replies.set(socket, { cause: cause(), end: track("timers", cause()) });
    }
    return call(args);
  });
}
