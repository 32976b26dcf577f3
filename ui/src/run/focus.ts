/** For a card that goes once it is answered: the keyboard goes on in the goal box, and is not left nowhere. */
export function handFocusBack(card: HTMLElement) {
  // A button that is disabled or removed loses the focus with no event, so it is noted on the way in.
  let entered = false;
  card.addEventListener("focusin", () => (entered = true));
  return () => {
    const lost = document.activeElement === document.body || card.contains(document.activeElement);
    if (entered && lost) document.getElementById("goal")?.focus();
  };
}

/** WebKit lets the keyboard scroll only what it can focus. A box that has nothing to scroll is no stop for Tab. */
export function scrollable(box: HTMLElement) {
  const observer = new ResizeObserver(() => {
    if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
  observer.observe(box);
  return () => {
    observer.disconnect();
  };
}
