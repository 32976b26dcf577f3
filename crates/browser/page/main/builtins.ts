// Taken before the page runs, since it may declare a `URL` of its own or replace `Promise`.

export const { CustomEvent, Element, EventSource, FocusEvent, MessagePort, Request, WebSocket, Worker } = window;
export const { EventTarget, Promise, Response, XMLHttpRequest } = window;
export const dispatch = window.dispatchEvent.bind(window);
export const { stringify } = JSON;
export const parseUrl = URL.parse.bind(URL);
export const whenSettled = Function.prototype.call.bind(Reflect.get(Promise.prototype, "finally")) as (
  promise: Promise<unknown>,
  callback: () => void,
) => Promise<unknown>;

/** Sends the isolated world a signal about an element. */
export function tellOf(signal: string, element: unknown): void {
  if (element instanceof Element) dispatch(new FocusEvent(signal, { relatedTarget: element }));
}
