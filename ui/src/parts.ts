// The window's three parts, between which F6 moves the focus.

const PICTURE = ".screen textarea";
/** In each, where the focus goes: the first of these that shows. */
const PARTS = {
  toolbar: ["#address"],
  page: [
    "main [role=alertdialog] :is(input, button)",
    "main .page :is(.cover, [role=alert], [role=status]) button",
    PICTURE,
  ],
  sidebar: ["#goal", "aside header [aria-current=true]"],
};
export type Part = keyof typeof PARTS;

export function partInFocus(): Part | undefined {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return undefined;
  return focused.closest("aside") ? "sidebar" : focused.closest("main .page") ? "page" : "toolbar";
}

export function focusPart(part: Part) {
  const candidates = PARTS[part].flatMap((css) => [...document.querySelectorAll<HTMLElement>(css)]);
  candidates.find((element) => element.getClientRects().length > 0)?.focus();
}

/** For a page that is about to come, whatever covers it now. */
export function focusPicture() {
  // Behind an error page it takes no focus, and the address bar must let go all the same.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  document.querySelector<HTMLElement>(PICTURE)?.focus();
}

export function nextPart(by: 1 | -1) {
  const order = Object.keys(PARTS) as Part[];
  const here = order.indexOf(partInFocus() ?? "sidebar");
  focusPart(order.at((here + by) % order.length) ?? "toolbar");
}
