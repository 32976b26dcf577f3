// The nodes and groups of a snapshot while it is being written, and how they fall into lines.

import { register, type Handle } from "./handles";
import type { Horizon } from "./horizon";
import { tidy } from "./names";
import { showsIn, union, type Clip } from "./sight";
import { flag, rectOf, type Facts, type PageGroup, type PageNode, type Rect } from "./wire";

const LONGEST_TEXT = 20_000;
/** Blocks that stand side by side within this many pixels read as one line. */
const WIDEST_GAP = 160;

export interface Place {
  group: number | undefined;
  /** Inside a table row, where everything is one line. */
  row: boolean;
  clip: Clip;
}

/** Where the writing has got to, for looking back at what an element held. */
export interface Mark {
  nodes: number;
  groups: number;
  skipped: number;
}

interface Run {
  facts: Facts;
  place: Place;
  handle: Required<Pick<Handle, "element" | "texts">>;
  text: string;
  boxes: DOMRect[];
}

export class Outline {
  readonly nodes: PageNode[] = [];
  readonly groups: PageGroup[] = [];
  readonly skips: number[] = [];
  private readonly horizon: Horizon | undefined;
  private skipped = 0;
  private line = 0;
  private lineBreak: "none" | "soft" | "hard" = "none";
  private run: Run | undefined;

  constructor(horizon: Horizon | undefined) {
    this.horizon = horizon;
  }

  /** Notes that a block was passed over unread. */
  skip(): void {
    this.breakLine("soft");
    this.skipped++;
    if (this.skips.at(-1) !== this.nodes.length) this.skips.push(this.nodes.length);
  }

  hasSkippedSince(mark: Mark): boolean {
    return this.skipped > mark.skipped;
  }

  /** A soft break is dropped if the next node turns out to stand beside the last. */
  breakLine(kind: "soft" | "hard"): void {
    this.endRun();
    if (this.lineBreak !== "hard") this.lineBreak = kind;
  }

  addSpace(): void {
    if (this.run) this.run.text += " ";
  }

  addText(text: Text, element: Element, box: DOMRect, facts: Facts, place: Place): void {
    const open = this.run?.facts;
    if (open && (open.role !== facts.role || open.look !== facts.look || open.label !== facts.label)) this.endRun();
    const run = (this.run ??= { facts, place, handle: { element, texts: [] }, text: "", boxes: [] });
    const last = run.boxes.at(-1);
    run.text += last && box.left - last.right > 2 ? ` ${text.data}` : text.data;
    run.facts.restless ??= facts.restless;
    run.handle.texts.push(text);
    run.boxes.push(box);
  }

  endRun(): void {
    const { run } = this;
    if (!run) return;
    this.run = undefined;
    run.facts.name = tidy(run.text, LONGEST_TEXT);
    if (run.facts.name) this.add(register("t", run.handle), run.facts, union(run.boxes), run.place);
  }

  add(id: string, facts: Facts, box: DOMRect, place: Place): PageNode {
    this.endRun();
    const last = this.nodes.at(-1);
    const joins = place.row || (last !== undefined && last.group === place.group && standsBeside(last.rect, box));
    if (this.lineBreak === "hard" || (this.lineBreak === "soft" && !joins)) this.line++;
    this.lineBreak = "none";
    const out_of_sight = flag(!showsIn(box, place.clip.view));
    const node = { id, ...facts, line: this.line, group: place.group, rect: rectOf(box), out_of_sight };
    this.nodes.push(node);
    this.horizon?.count(node);
    return node;
  }

  openGroup(group: Omit<PageGroup, "start" | "end">): number {
    this.endRun();
    return this.groups.push({ ...group, start: this.nodes.length, end: this.nodes.length }) - 1;
  }

  /** An empty group is dropped, unless it is a frame, or a cell that keeps its column's place. */
  closeGroup(index: number): void {
    this.endRun();
    const group = this.groups[index];
    if (!group) return;
    group.end = this.nodes.length;
    const holdsFrame = () => this.groups.slice(index).some(({ kind }) => kind === "frame");
    if (group.end === group.start && group.kind !== "cell" && !holdsFrame()) this.groups.length = index;
  }

  mark(): Mark {
    this.endRun();
    return { nodes: this.nodes.length, groups: this.groups.length, skipped: this.skipped };
  }
}

function standsBeside(last: Rect, next: Rect): boolean {
  const level = Math.abs(last.y + last.height / 2 - next.y - next.height / 2) < Math.min(last.height, next.height) / 2;
  const gap = next.x - last.x - last.width;
  return level && gap > -2 && gap < WIDEST_GAP && Math.max(last.height, next.height) < 80;
}
