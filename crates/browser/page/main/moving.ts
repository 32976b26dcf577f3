// Tells of each script that scrolls something or works a player. The events for those come later, with no cause.

import { Element, tellOf } from "./builtins";
import { BROUGHT_INTO_VIEW, MOVED } from "../signals";
import { watchSetter, wrap } from "./wrap";

const SCROLLS = ["scroll", "scrollTo", "scrollBy"];

function watchCalls(owner: object, names: string[], before: (self: unknown) => void): void {
  for (const name of names) {
    wrap(owner, name, (call, args, self) => {
      before(self);
      return call(args);
    });
  }
}

export function followMoving(): void {
  const moved = (element: unknown) => {
    tellOf(MOVED, element);
  };
  watchCalls(window, SCROLLS, () => {
    moved(document.scrollingElement);
  });
  watchCalls(Element.prototype, SCROLLS, moved);
  watchCalls(Element.prototype, ["scrollIntoView"], (element) => {
    tellOf(BROUGHT_INTO_VIEW, element);
  });
  watchCalls(HTMLMediaElement.prototype, ["play", "pause", "load"], moved);
  for (const name of ["scrollLeft", "scrollTop"]) watchSetter(Element.prototype, name, moved);
  for (const name of ["currentTime", "volume", "muted"]) watchSetter(HTMLMediaElement.prototype, name, moved);
}
