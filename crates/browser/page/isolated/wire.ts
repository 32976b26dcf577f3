// What goes back to Rust. Nodes and groups follow `Node` and `Group` of the protocol crate, with this frame's own
// numbers and coordinates; Rust joins the frames. An absent field has its default.

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Overflow {
  above: number;
  below: number;
  left: number;
  right: number;
}

export type Look = "error" | "greyed" | "struck";

export type Role =
  | "text"
  | "heading"
  | "image"
  | "canvas"
  | "progress"
  | "link"
  | "button"
  | "clickable"
  | "textbox"
  | "searchbox"
  | "spinbutton"
  | "combobox"
  | "listbox"
  | "option"
  | "checkbox"
  | "radio"
  | "switch"
  | "slider"
  | "tab"
  | "menuitem"
  | "treeitem"
  | "gridcell"
  | "file";

export interface Hints {
  tag?: string;
  input_type?: string;
  placeholder?: string;
  tooltip?: string;
  text?: string;
  icon?: string;
  markup?: string;
  field?: string;
  html_id?: string;
  test_id?: string;
  autocomplete?: string;
  href?: string;
  shortcut?: string;
  submits?: true;
  multiline?: true;
  form?: number;
}

/** What an element says about itself, wherever it stands. */
export interface Facts {
  role?: Role;
  name?: string;
  value?: string;
  checked?: boolean;
  expanded?: boolean;
  selected?: true;
  disabled?: true;
  readonly?: true;
  required?: true;
  focused?: true;
  invalid?: string;
  look?: Look;
  restless?: true;
  label?: true;
  editable?: true;
  options?: string[];
  hints?: Hints;
}

export interface PageNode extends Facts {
  id: string;
  line: number;
  group?: number;
  rect: Rect;
  out_of_sight?: true;
}

export type GroupKind =
  | "section"
  | "navigation"
  | "form"
  | "search"
  | "dialog"
  | "overlay"
  | "alert"
  | "status"
  | "table"
  | "row"
  | "cell"
  | "item"
  | "choices"
  | "pane"
  | "frame";

export interface PageGroup {
  id: string;
  kind: GroupKind;
  name?: string;
  parent?: number;
  start: number;
  end: number;
  rect: Rect;
  modal?: true;
  header?: true;
  overflow?: Overflow;
  /** For a frame, its CDP id, which Rust replaces with its address. */
  url?: string;
  method?: string;
  hidden_button?: Facts;
}

export interface FrameView {
  title: string;
  viewport: { width: number; height: number };
  overflow: Overflow;
  loading: boolean;
  nodes: PageNode[];
  groups: PageGroup[];
  /** Where a glance skipped something: before the nodes with these indices. */
  skips: number[];
  truncated: boolean;
  /** There are elements that may hide a closed shadow root: see `suspects`. */
  suspects: boolean;
  drifted: string[];
}

/** Why an element cannot be pointed at. */
export type Blocked =
  | { result: "detached" | "disabled" | "moving" | "out_of_reach" }
  | { result: "covered"; by: string; group?: string; passing: boolean };

export type Aim = Blocked | { result: "ready"; point: Point; rect: Rect };

export const flag = (on: unknown): true | undefined => (on ? true : undefined);

/** Empty text is left off the wire. */
export function orNothing(text: string | null | undefined): string | undefined {
  return text === "" || text === null ? undefined : text;
}

export function rectOf({ x, y, width, height }: Rect): Rect {
  const tenth = (value: number) => Math.round(value * 10) / 10;
  return { x: tenth(x), y: tenth(y), width: tenth(width), height: tenth(height) };
}
