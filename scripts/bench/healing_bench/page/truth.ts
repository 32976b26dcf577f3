// The ground truth: a mark for what each control does, the same in every version of a page. A snapshot cannot see it.
//
// For Django it comes from what the server is sent, and for TodoMVC from the selectors of the project's own
// specification. Controls with the same mark do the same.

export function all(selector: string, within: ParentNode = document): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>(selector)];
}

type Marking = [selector: string, mark: (element: HTMLElement) => string | null | undefined];

const todo = (element: HTMLElement) => element.closest("li")?.querySelector("label")?.textContent.trim() ?? "";
const nth = (element: Element, among: Element[]) => among.indexOf(element);

const TODOMVC: Marking[] = [
  ["#new-todo", () => "new"],
  ["#toggle-all", () => "toggle all"],
  ["#clear-completed", () => "clear"],
  ["#filters a", (link) => `filter ${nth(link, all("#filters a"))}`],
  ["#todo-list li input[type=checkbox]", (box) => `toggle ${todo(box)}`],
  ["#todo-list li .destroy", (button) => `destroy ${todo(button)}`],
];

function shortcut(element: HTMLElement): string {
  const holder = element.closest(".datetimeshortcuts");
  const field = holder?.previousElementSibling?.getAttribute("name") ?? "";
  return `shortcut ${field} ${nth(element, holder ? all("a, button", holder) : [])}`;
}

function sent(element: HTMLElement): string {
  const chooses = element.matches("[type=radio], [name=_selected_action]");
  return `field ${element.getAttribute("name") ?? ""} ${chooses ? (element.getAttribute("value") ?? "") : ""}`;
}

function destination(link: HTMLElement): string | undefined {
  if (!(link instanceof HTMLAnchorElement) || /^(#|javascript:|$)/.test(link.getAttribute("href") ?? "")) return;
  const query = new URLSearchParams(link.search);
  query.sort();
  return `go ${link.pathname} ${query.toString()}`;
}

// The first that gives a mark decides.
const DJANGO: Marking[] = [
  ["a[href$='/logout/'], #logout-form button", () => "log out"],
  [".datetimeshortcuts :is(a, button)", shortcut],
  [".selector [id]:is(a, button, input, select)", (part) => `chooser ${part.id.replace(/_link$/, "")}`],
  [".related-widget-wrapper-link", (link) => `related ${link.id}`],
  [
    ".select2-selection",
    (box) => `field ${box.closest(".select2")?.previousElementSibling?.getAttribute("name") ?? ""} `,
  ],
  [".add-row :is(a, button)", () => "add a line"],
  [".inline-deletelink", (link) => `drop ${link.closest("tr")?.id ?? ""}`],
  [".cancel-link", () => "take me back"],
  ["[name=set-password]", () => "submit"],
  ["#action-toggle", () => "toggle all"],
  ["#changelist-search [type=submit]", () => "search"],
  ["[name]:is(input, select, textarea, button):not([type=hidden], .select2-hidden-accessible)", sent],
  ["#content form [type=submit]", () => "submit"],
  ["a", destination],
];

export function markTargets(): void {
  for (const [selector, markOf] of location.pathname.startsWith("/admin/") ? DJANGO : TODOMVC) {
    for (const element of all(selector).filter((it) => it.dataset.truth === undefined)) {
      const mark = markOf(element)?.trim();
      if (mark) element.dataset.truth = mark;
    }
  }
}
