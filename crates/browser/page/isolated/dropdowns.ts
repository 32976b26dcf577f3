// What a scripted drop-down shows as chosen, and where its options are.

import { handleOf, idOf } from "./handles";
import { isSubmenu, tidy } from "./names";
import { rangeOver } from "./sight";
import { childrenOf, matches, nearest, outward, referredTo } from "./tree";

/** Each run of text that is drawn, apart from labels and open lists. */
function runsIn(element: Element): Text[] {
  if (matches(element, "label, legend, [role=option], [aria-live]") || isSubmenu(element)) return [];
  const drawn = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  if (!drawn && getComputedStyle(element).display !== "contents") return [];
  return [...childrenOf(element)].flatMap((child) =>
    child instanceof Element ? runsIn(child) : child instanceof Text && tidy(child.data) ? [child] : [],
  );
}

/**
 * A choice can show as a chip beside an emptied input. `inside` is the text within the drop-down's own border, and
 * `around` is that of the largest wrapper that holds no other field.
 */
export function shownChoices(id: string): { inside: string[]; around: string[] } {
  const isOwn = (at: Element) =>
    at !== document.body &&
    at.getBoundingClientRect().height < 200 &&
    at.querySelectorAll(":is(input, select, [role=combobox]):not([type=hidden], [aria-hidden=true])").length <= 1;
  const control = handleOf(id)?.element;
  if (!control) return { inside: [], around: [] };
  const wrappers = [...outward(control)].slice(0, 5).filter(isOwn);
  const bordered = wrappers.find((at) => parseFloat(getComputedStyle(at).borderBottomWidth) > 0);
  const widest = wrappers.at(-1);
  // Suggestions can share the border, but they hang below the input or outside the box.
  const [top, bottom] = [bordered?.getBoundingClientRect().top ?? 0, control.getBoundingClientRect().bottom];
  const isChip = (run: Text) => {
    const box = rangeOver(run).getBoundingClientRect();
    return box.top >= top && box.top + box.height / 2 < bottom;
  };
  const said = (runs: Text[]) => runs.map((run) => tidy(run.data));
  return { inside: said(bordered ? runsIn(bordered).filter(isChip) : []), around: said(widest ? runsIn(widest) : []) };
}

/** The list that a drop-down says it controls. */
export function controlledList(id: string): string | null {
  const control = handleOf(id)?.element;
  const owner = nearest(control ?? null, (at) => at.hasAttribute("aria-controls") || at.hasAttribute("aria-owns"));
  const [list] = owner ? [...referredTo(owner, "aria-controls"), ...referredTo(owner, "aria-owns")] : [];
  return (list && idOf(list)) ?? null;
}
