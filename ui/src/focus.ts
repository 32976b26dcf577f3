/** For `{@attach focus}`, on a control that takes the place of the one that had the focus. */
export function focus(control: HTMLElement) {
  control.focus();
}
