// `document.open()` erases every listener on the window, ours too, and our scripts are not run again.

const add = window.addEventListener.bind(window);
const additions: (() => void)[] = [];

new MutationObserver(() => {
  for (const addAgain of additions) addAgain();
}).observe(document, { childList: true });

/** Listens on the window, ahead of the page, for as long as the window lasts. */
export function listenForGood(type: string, listener: (event: Event) => unknown): void {
  const addOnce = () => {
    add(type, listener, { capture: true, passive: type === "scroll" });
  };
  additions.push(addOnce);
  addOnce();
}
