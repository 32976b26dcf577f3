import Sortable from "sortablejs";
import { add, expose } from "../state";

/** With `forceFallback` it follows the pointer by itself, and otherwise it uses the browser's drag-and-drop. */
function list(name: string, items: string[], forceFallback: boolean): void {
  const card = (item: string) =>
    `<div data-id="${item}" style="padding: 12px; border: 1px solid; width: 200px">${item}</div>`;
  const sortable = Sortable.create(add(items.map(card).join("")), { animation: 150, forceFallback });
  expose(name, () => sortable.toArray());
}

list("native", ["Wash", "Dry", "Fold", "Store"], false);
list("pointer", ["Peel", "Chop", "Fry", "Serve"], true);
