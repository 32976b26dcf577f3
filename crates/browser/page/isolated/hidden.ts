// Reads the hidden fields that a control's form would send.

import { formOf } from "./facts";
import { handleOf } from "./handles";
import { isTicking } from "./restless";
import { closest } from "./tree";

export function hiddenFields(id: string): { name: string; value: string; ticking: boolean }[] {
  const element = handleOf(id)?.element;
  const form = element && (formOf(element) ?? closest(element, "form"));
  if (!form) return [];
  // A field named "elements" would hide the form's own list.
  const inputs = (element.getRootNode() as Document | ShadowRoot).querySelectorAll("input");
  return [...inputs]
    .filter((input) => input.type === "hidden" && input.name && !input.disabled && input.form === form)
    .map((input) => ({ name: input.name, value: input.value, ticking: isTicking(input) }));
}
