// Runs in each page of the benchmark. F7 marks the targets, F8 puts up the next mutation, and F9 lists the marks.

import { mutate } from "./mutate.js";
import { all, markTargets } from "./truth.js";

let pristine: HTMLElement | undefined;
let round = 0;

const commands: Record<string, () => void> = {
  F7() {
    // TodoMVC shows a row's button only under the pointer.
    document.head.insertAdjacentHTML("beforeend", "<style>#todo-list li .destroy { display: block }</style>");
    markTargets();
    pristine = document.body.cloneNode(true) as HTMLElement;
  },
  F8() {
    if (!pristine) return;
    document.body = pristine.cloneNode(true) as HTMLElement;
    mutate(`${document.title} ${location.pathname} round ${++round}`);
  },
  F9() {
    const list = document.body.appendChild(document.createElement("pre"));
    list.id = "marks";
    list.textContent = [...new Set(all("[data-truth]").map((element) => element.dataset.truth))].join("\n") || "none";
  },
};

addEventListener("keydown", (event) => commands[event.key]?.(), true);
