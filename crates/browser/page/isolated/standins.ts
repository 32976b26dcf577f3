// A styled checkbox or file input hides the real one and shows something else in its place.

import { labelsOf } from "./labels";
import { isClippedAway } from "./sight";
import { matches, outward, parentOf } from "./tree";

export function isDrawn(element: Element): boolean {
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const onPage = right + scrollX > 0 && bottom + scrollY > 0;
  const shown =
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !isClippedAway(getComputedStyle(element));
  return shown && width > 2 && height > 2 && (onPage || element.parentElement?.getBoundingClientRect().right === right);
}

/** A drop-down shows its choice as text or chips, and shrinks or fades the input that takes its keys. */
function faceOf(input: HTMLInputElement): Element | undefined {
  if (!input.checkVisibility({ visibilityProperty: true })) return undefined;
  const around = [...outward(input)].slice(1, 3);
  return around[0]?.checkVisibility({ opacityProperty: true }) ? around.find(isDrawn) : undefined;
}

/** What a person sees and clicks to work a control that is itself out of sight. */
export function standInFor(element: Element): Element | undefined {
  const input = element instanceof HTMLInputElement ? element : undefined;
  if (input?.role === "combobox") return faceOf(input);
  const styled = matches(
    element,
    "select, input:is([type=checkbox], [type=radio], [type=file], [type=range], [autocomplete=one-time-code])",
  );
  if (!styled || element.getAttribute("aria-hidden") === "true") return undefined;
  const parent = parentOf(element);
  const { width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const { position, visibility, pointerEvents } = style;
  // Transparent, and laid over the picture of itself.
  const laidOver = width > 4 && height > 4 && position === "absolute" && visibility === "visible";
  if (laidOver && parent && isDrawn(parent) && (pointerEvents !== "none" || input?.type === "range")) {
    if (input?.type === "range") return parent;
    if (!isClippedAway(style)) return element;
  }
  return input ? labelsOf(input).find(isDrawn) : undefined;
}
