// Which label belongs to which control. The browser's own answer searches the whole page for each control.

interface Labelling {
  labels: Map<Element, HTMLLabelElement[]>;
  /** The ids that some `aria-labelledby` lists. */
  referred: Set<string>;
}

/** Emptied before any script of the page can run again. */
const labellings = new Map<Node, Labelling>();

function labellingOf(element: Element): Labelling | undefined {
  const root = element.getRootNode();
  const known = labellings.get(root);
  if (known || !(root instanceof Document || root instanceof ShadowRoot)) return known;
  const labels = new Map<Element, HTMLLabelElement[]>();
  for (const label of root.querySelectorAll("label")) {
    const { control } = label;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  const referring = [...root.querySelectorAll("[aria-labelledby]:not([role=radiogroup])")];
  const referred = new Set(referring.flatMap((at) => at.getAttribute("aria-labelledby")?.split(/\s+/) ?? []));
  labellings.set(root, { labels, referred });
  queueMicrotask(() => labellings.delete(root));
  return { labels, referred };
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  return ("labels" in element ? labellingOf(element)?.labels.get(element) : undefined) ?? [];
}

/** A label for a control that `for` cannot point at. */
export function isNamingLabel(element: Element): boolean {
  return element.localName === "label" && element.id !== "" && labellingOf(element)?.referred.has(element.id) === true;
}
