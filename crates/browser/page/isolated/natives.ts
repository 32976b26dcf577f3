// Native lists, dates, times and ranges have no pop-up that CDP can reach, and what typing does depends on the locale.
// So the value is put one key press short of the goal, unheard by the page, and a real key press takes the last step.

import { handleOf } from "./handles";
import { tidy } from "./names";
import { matches } from "./tree";

export const MOST_OPTIONS = 500;

export interface ListOption {
  label: string;
  value: string;
  disabled: boolean;
  selected: boolean;
}

function listOf(id: string): HTMLSelectElement | undefined {
  const element = handleOf(id)?.element;
  return element instanceof HTMLSelectElement ? element : undefined;
}

const isUsable = (option: HTMLOptionElement) =>
  !matches(option, ":disabled") && getComputedStyle(option).display !== "none";

export function listOptions(id: string): ListOption[] {
  return [...(listOf(id)?.options ?? [])].map((option) => {
    return { label: tidy(option.label), value: option.value, disabled: !isUsable(option), selected: option.selected };
  });
}

/** The rows of a list that shows several at once. */
export function laidOutOptions(list: Element): HTMLOptionElement[] {
  return list instanceof HTMLSelectElement ? [...list.options].slice(0, MOST_OPTIONS).filter(isUsable) : [];
}

export function optionElement(id: string, index: number): Element | undefined {
  return listOf(id)?.options[index];
}

/** Moves to where ArrowDown leads to the option. */
export function approachOption(id: string, index: number): void {
  const list = listOf(id);
  if (list) list.selectedIndex = [...list.options].findLastIndex((option, at) => at < index && isUsable(option));
}

/** Sets the value unheard. False, with nothing changed, if the input does not take it. */
export function presetValue(id: string, value: string): boolean {
  const input = handleOf(id)?.element;
  if (!(input instanceof HTMLInputElement)) return false;
  const before = input.value;
  input.value = value;
  const taken =
    input.type === "range"
      ? Number(input.value) === Number(value)
      : input.value === value.toLowerCase() || input.value === value;
  if (!taken) input.value = before;
  return taken;
}

/** Moves a range one step from its value, and names the key that leads back. */
export function stepAside(id: string): string | null {
  const input = handleOf(id)?.element;
  if (!(input instanceof HTMLInputElement) || input.step === "any") return null;
  const goal = input.value;
  input.stepDown();
  if (input.value !== goal) return "ArrowUp";
  input.stepUp();
  return "ArrowDown";
}

/** Where no key press will do (a colour, or any list on macOS): sets the value and tells the page by script. */
export function forceValue(id: string, value: string | number): void {
  const element = handleOf(id)?.element;
  if (element instanceof HTMLSelectElement && typeof value === "number") element.selectedIndex = value;
  else if (element instanceof HTMLInputElement) element.value = String(value);
  element?.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element?.dispatchEvent(new Event("change", { bubbles: true }));
}
