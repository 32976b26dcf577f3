// How far from the viewport a glance must look to fill an observation. Distances are those of `view/budget.rs`.

import { floatingIn, isUndrawn } from "./floating";
import { allMatching } from "./searches";
import { isLikelyHost, suspect } from "./suspects";
import { focusedElement, matches, outward, shadowOf } from "./tree";
import type { PageNode, Rect } from "./wire";

/** What an observation tells of wherever it stands, and the headers that name a table's columns. */
const LANDMARKS =
  "dialog, iframe, frame, thead, [role*=dialog], [role*=alert], [role*=columnheader], [aria-modal=true], " +
  "[aria-live=assertive], [aria-busy=true]";
/** These are shown wherever they stand too, and may take their label from the text around them. */
const FAULTY = "[aria-invalid]:not([aria-invalid=false]), :user-invalid";
/** All that `weigh` looks for and more, in two searches of the page: by its markup, and by its state. */
const MAY_MATTER = [
  "dialog, iframe, frame, thead, th:first-child, label[for], [role], [aria-modal], [aria-live], [aria-busy], " +
    "[aria-invalid]",
  ":user-invalid",
];
const AROUND_A_FIELD = 300;
const MOST_FIELDS = 20;
/** The horizon draws in by this many pixels at a time. */
const RING = 100;

function distanceDown(top: number, bottom: number, height: number): number {
  return Math.max(top - height, -2 * bottom, 0);
}

/** What lies elsewhere than its place in the tree suggests, or matters wherever it lies. */
export class Survey {
  readonly width = innerWidth;
  readonly height = innerHeight;
  /** For each element, the distance of the nearest such thing in it. */
  private readonly nearest = new Map<Element, number>();
  private readonly fields: DOMRect[] = [];

  constructor() {
    const focus = focusedElement();
    if (focus && focus !== document.body) this.noteField(focus);
    this.search(document);
  }

  /** The distance of the nearest thing that the element draws. */
  distanceOf(element: Element, box: DOMRect): number {
    const isBeside = (field: DOMRect) =>
      box.top < field.bottom + AROUND_A_FIELD && box.bottom > field.top - AROUND_A_FIELD;
    if (this.fields.length > MOST_FIELDS || this.fields.some(isBeside)) return 0;
    return Math.min(this.ownDistance(element, box), this.nearest.get(element) ?? Infinity);
  }

  private ownDistance(element: Element, { top, bottom }: DOMRect): number {
    // Content may run on below the box that holds it.
    return distanceDown(top, bottom < 0 ? Math.max(bottom, top + element.scrollHeight) : bottom, this.height);
  }

  private search(root: Document | ShadowRoot): void {
    const list = root.querySelectorAll("*");
    const all: Element[] = [];
    const hosts: Element[] = [];
    // An index is several times faster than the list's iterator.
    for (let at = 0, element = list[0]; element; element = list[++at]) {
      all.push(element);
      const inner = shadowOf(element);
      if (inner) hosts.push(element);
      if ((!inner && !isLikelyHost(element)) || isUndrawn(element)) continue;
      if (inner) this.search(inner);
      else suspect(element, element.getBoundingClientRect());
    }
    for (const element of floatingIn(root, all, hosts)) this.noteAt(element, element);
    for (const element of new Set(MAY_MATTER.flatMap((selector) => allMatching(root, selector)))) this.weigh(element);
  }

  private weigh(element: Element): void {
    const headsColumns = matches(element, "th:first-child") && !element.parentElement?.querySelector("td");
    if (headsColumns || matches(element, LANDMARKS)) this.note(element, 0);
    if (matches(element, FAULTY)) this.noteField(element);
    // A hidden input is listed where its label is drawn.
    const control = element instanceof HTMLLabelElement ? element.control : null;
    if (control && element.checkVisibility()) this.noteAt(control, element);
  }

  private noteField(field: Element): void {
    this.note(field, 0);
    if (field.checkVisibility()) this.fields.push(field.getBoundingClientRect());
  }

  private noteAt(element: Element, drawn: Element): void {
    this.note(element, this.ownDistance(drawn, drawn.getBoundingClientRect()));
  }

  private note(element: Element, distance: number): void {
    for (const at of outward(element)) {
      if ((this.nearest.get(at) ?? Infinity) <= distance) return;
      this.nearest.set(at, distance);
    }
  }
}

/** Draws in as the walk goes on, for as long as what lies within it still fills the budget. */
export class Horizon {
  private readonly survey: Survey;
  private readonly budget: number;
  /** The characters found in each ring around the viewport. */
  private readonly rings: number[];
  private held = 0;

  constructor(survey: Survey, budget: number, reach: number) {
    this.survey = survey;
    this.budget = budget;
    this.rings = new Array<number>(Math.ceil(reach / RING)).fill(0);
  }

  get isFull(): boolean {
    return this.held >= this.budget;
  }

  get reach(): number {
    return this.rings.length * RING;
  }

  hides(element: Element, box: DOMRect): boolean {
    return this.survey.distanceOf(element, box) > this.reach + RING;
  }

  count(node: PageNode): void {
    const ring = Math.floor(this.distanceOf(node.rect) / RING);
    const found = this.rings[ring];
    if (found === undefined) return;
    const length = this.leastLength(node);
    this.rings[ring] = found + length;
    this.held += length;
    while (this.held - (this.rings.at(-1) ?? Infinity) >= this.budget) this.held -= this.rings.pop() ?? 0;
  }

  private distanceOf({ x, y, width, height }: Rect): number {
    return distanceDown(y, y + height, this.survey.height) + Math.max(x - this.survey.width, -x - width, 0);
  }

  /** An observation spends at least this many characters on the node. */
  private leastLength({ role, name = "", label }: PageNode): number {
    if (label || role === "image") return 0;
    if (!role || role === "heading") return Math.min(name.length, this.budget / 5);
    return Math.min(name.length, 150) + `[e1 ${role}]`.length;
  }
}
