// Replaces the page's built-ins with proxies, which keep their names, lengths and native look.

export type Callable = (this: unknown, ...args: unknown[]) => unknown;

export function isCallable(value: unknown): value is Callable {
  return typeof value === "function";
}

/** `around` gets a way to call the original, the arguments, and `this`. */
export function wrap(
  owner: object,
  name: string,
  around: (call: (args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): void {
  const original: unknown = Reflect.get(owner, name);
  if (!isCallable(original)) return;
  const apply = (target: Callable, self: unknown, args: unknown[]) =>
    around((given) => Reflect.apply(target, self, given), args, self);
  Reflect.set(owner, name, new Proxy(original, { apply }));
}

/** Calls `before` whenever the property is set. */
export function watchSetter(prototype: object, name: string, before: (self: unknown, value: unknown) => void): void {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  if (!descriptor) return;
  wrap(descriptor, "set", (call, args, self) => {
    before(self, args[0]);
    return call(args);
  });
  Object.defineProperty(prototype, name, descriptor);
}

/** Calls `before` whenever a handler property such as `onclick` is given a function. */
export function watchHandler(prototype: object, name: string, before: (self: unknown) => void): void {
  watchSetter(prototype, name, (self, value) => {
    if (isCallable(value)) before(self);
  });
}

/** The original, for Tiller's own listeners. */
export const listen = Function.prototype.call.bind(Reflect.get(EventTarget.prototype, "addEventListener")) as (
  target: EventTarget,
  type: string,
  listener: (event: Event) => void,
  options?: AddEventListenerOptions,
) => void;
