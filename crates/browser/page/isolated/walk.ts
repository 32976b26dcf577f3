// Walks the drawn tree in reading order and writes down what a person could see.

import { noteSeen, watchRoot } from "./activity";
import { clickEvidence, marksItsText, settleClickable } from "./clickables";
import { defaultButtons, factsOf, formAction, formOf } from "./facts";
import { frameIdOf, frameViewport } from "./frames";
import { Columns, groupKind, groupName, headsColumn, isHeading, isModal } from "./groups";
import { groupIdOf, register, type Handle } from "./handles";
import type { Horizon } from "./horizon";
import { isNamingLabel } from "./labels";
import { LONGEST_NAME, contentText, givenName, isSubmenu, tidy } from "./names";
import { laidOutOptions } from "./natives";
import { Outline, type Place } from "./outline";
import { boxesAround, piecesOf, segmentsIn, titleIn } from "./parts";
import { isRestless, lastChangeOf, type LastChange } from "./restless";
import { CONTROLS, ariaRole, isEditor, roleOf, takesText } from "./roles";
import { clipsInside, drawnBox, groundOf, inkOf, isClippedAway, lookOf, overflowOf, ownClip } from "./sight";
import { pageClips, rangeOver, scrollsAcross, scrollsDown, showsIn, union } from "./sight";
import type { Clips, Ground, Ink } from "./sight";
import { standInFor } from "./standins";
import { styleOf, type Style } from "./style";
import { suspect } from "./suspects";
import { childrenOf, closest, focusedElement, matches, ownChildrenOf, shadowOf, shadowRoots } from "./tree";
import { flag, orNothing, rectOf, type GroupKind, type Hints, type Look, type Role } from "./wire";

const MOST_NODES = 30_000;
const DEEPEST_NESTING = 400;
const SKIPPED = new Set("head script style noscript template datalist defs title video audio".split(" "));
const OPAQUE = new Set(["input", "select", "textarea", "img", "canvas", "progress", "meter", "iframe", "frame"]);

/** What an element takes over from those around it. */
interface Scope {
  clips: Clips;
  group: number | undefined;
  row: boolean;
  columns: Columns | undefined;
  cursor: string;
  ground: Ground;
  look: Look | undefined;
  heading: boolean;
  label: boolean;
  changed: LastChange | undefined;
  /** Inside a control, whose text is already its name. */
  folded: boolean;
  /** Inside something that a glance must read whole, or not at all. */
  whole: boolean;
  depth: number;
  /** Not taken over: set once the element's first text is met. */
  ink: Ink | undefined;
}

export class Walk {
  readonly outline: Outline;
  truncated = false;
  busy = false;
  private readonly horizon: Horizon | undefined;
  private readonly forms = new Map<Element, number>();
  /** A control can stand before the form that it belongs to. */
  private readonly owners = new Map<Hints, Element>();
  private readonly submitters = new Set<Element>();
  private readonly focus = focusedElement();
  private readonly height = innerHeight;

  /** With a horizon, the blocks beyond it are skipped. */
  constructor(horizon?: Horizon) {
    this.horizon = horizon;
    this.outline = new Outline(horizon);
  }

  page(): this {
    // A document has no root until its first bytes arrive.
    const root = document.firstElementChild;
    if (!root) return this;
    const dark = getComputedStyle(root).colorScheme.includes("dark") || window !== window.top;
    this.element(root, {
      ...{ clips: pageClips(), group: undefined, row: false, columns: undefined, cursor: "auto" },
      ...{ ground: () => (dark ? undefined : "rgb(255, 255, 255)"), look: undefined, heading: false, label: false },
      ...{ changed: undefined, folded: false, whole: false, depth: 0, ink: undefined },
    });
    this.outline.endRun();
    for (const [hints, form] of this.owners) hints.form = this.indexOf(form);
    for (const [form, button] of defaultButtons(this.forms.keys())) this.noteIfHidden(form, button);
    return this;
  }

  private noteIfHidden(form: Element, button: Element): void {
    const group = this.outline.groups[this.indexOf(form) ?? -1];
    if (!group || this.submitters.has(button)) return;
    const facts = factsOf({ element: button }, "button", null);
    group.hidden_button = { ...facts, name: facts.name ?? tidy(button.textContent) };
  }

  /** A form in which nothing shows has lost its group. */
  private indexOf(form: Element): number | undefined {
    const index = this.forms.get(form);
    return index !== undefined && this.outline.groups[index]?.id === groupIdOf(form) ? index : undefined;
  }

  private element(element: Element, around: Scope): void {
    const tag = element.localName;
    if (SKIPPED.has(tag) || around.depth > DEEPEST_NESTING) return;
    const onTop = (tag === "dialog" || element.hasAttribute("popover")) && matches(element, ":modal, :popover-open");
    const outer = onTop ? { ...around, clips: pageClips(), folded: false } : around;
    const computed = getComputedStyle(element);
    // Asked first, since to measure what is not drawn makes the browser lay it out.
    if (!element.checkVisibility() && computed.display !== "contents") {
      this.standIn(element, outer);
      return;
    }
    const { display } = computed;
    const block = !display.startsWith("inline") && display !== "contents" && display !== "ruby";
    const box = drawnBox(element, computed);
    if (block && !outer.whole && !outer.folded && this.horizon?.hides(element, box)) {
      if (box.height > 0 || element.hasChildNodes()) this.outline.skip();
      return;
    }
    if (this.isOverBudget(box)) return;
    const style = styleOf(computed, display);
    const place = { group: outer.group, row: outer.row, clip: ownClip(style, outer.clips) };
    const gone = style.opacity === "0" || (style.position !== "static" && isClippedAway(computed));
    const shown = !gone && style.visibility === "visible" && showsIn(box, place.clip.reach);
    if (!shown && this.standIn(element, outer)) return;
    if (gone) return;
    if (shown && element.getAttribute("aria-busy") === "true") this.busy = true;

    if (block || tag === "br") this.outline.breakLine("soft");
    else if (display !== "inline" && display !== "contents") this.outline.endRun();
    const scope = this.scopeInside(element, style, box, outer);
    const role = roleOf(element);
    const editableCell = role === "textbox" && matches(element, "td, [role=gridcell]");
    const kind = (role && !editableCell) || scope.folded ? undefined : groupKind(element, style);
    const grouped = kind && (kind === "frame" ? shown : kind !== "cell" || outer.row);
    const group = grouped ? this.openGroup(element, kind, style, box, scope) : undefined;
    place.group = scope.group;
    place.row = scope.row;

    if (role && shown) this.control(element, role, box, scope, place);
    else if (shown) this.composite(element, box, scope, place);
    const evidence = shown && !role && !scope.folded && clickEvidence(element, style.cursor, outer.cursor);
    const from = evidence ? this.outline.mark() : undefined;
    if (evidence) scope.whole ||= marksItsText(element, evidence);
    if (!OPAQUE.has(tag) && !isEditor(element)) this.children(element, style, box, scope);
    if (evidence && from) settleClickable(this.outline, { element, evidence, box, place, from });

    if (group !== undefined) this.outline.closeGroup(group);
    if (grouped && kind === "row") this.outline.breakLine("hard");
    else if (block) this.outline.breakLine("soft");
    else if (display !== "inline" && display !== "contents") this.outline.endRun();
  }

  /** On an enormous page, half the budget is kept for what is in and below the viewport. */
  private isOverBudget(box: DOMRect): boolean {
    const { length } = this.outline.nodes;
    if (length <= MOST_NODES / 2) return false;
    const far = box.bottom < -this.height || (box.top > 2 * this.height && length > MOST_NODES);
    const over = far || length > 2 * MOST_NODES;
    this.truncated ||= over;
    return over;
  }

  private scopeInside(element: Element, style: Style, box: DOMRect, outer: Scope): Scope {
    const labels = element instanceof HTMLLabelElement ? element.control : null;
    return {
      clips: clipsInside(element, style, box, outer.clips),
      group: outer.group,
      row: outer.row,
      columns: outer.columns,
      cursor: style.cursor,
      ground: groundOf(style, outer.ground),
      look: lookOf(element, style, outer.look),
      heading: outer.heading || isHeading(element),
      label:
        outer.label || (labels ? labels.checkVisibility() || standInFor(labels) !== undefined : isNamingLabel(element)),
      changed: lastChangeOf(element, outer.changed),
      folded: outer.folded && !isSubmenu(element),
      whole: outer.whole,
      depth: outer.depth + 1,
      ink: undefined,
    };
  }

  private children(element: Element, style: Style, box: DOMRect, scope: Scope): void {
    const root = shadowOf(element);
    if (root) {
      shadowRoots.add(root);
      watchRoot(root);
    } else {
      suspect(element, box);
    }
    const closed = element instanceof HTMLDetailsElement && !element.open;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) this.element(child, scope);
      else if (child instanceof Text && !closed) this.text(child, element, style, scope);
    }
  }

  private text(text: Text, parent: Element, style: Style, scope: Scope): void {
    if (scope.folded) noteSeen(text);
    if (scope.folded || text.data.trim() === "") {
      this.outline.addSpace();
      return;
    }
    scope.ink ??= inkOf(parent, style, scope.ground());
    if (scope.ink === "none") return;
    const box = rangeOver(text).getBoundingClientRect();
    const clip = scope.clips.flow;
    if (!showsIn(box, clip.reach)) return;
    noteSeen(text);
    const facts = {
      role: scope.heading ? ("heading" as const) : undefined,
      look: scope.look ?? (scope.ink === "pale" ? "greyed" : undefined),
      label: flag(scope.label),
      restless: flag(isRestless(lastChangeOf(text, scope.changed))),
    };
    this.outline.addText(text, parent, box, facts, { group: scope.group, row: scope.row, clip });
  }

  private standIn(element: Element, scope: Scope): boolean {
    const role = OPAQUE.has(element.localName) ? roleOf(element) : undefined;
    const shown = role && standInFor(element)?.getBoundingClientRect();
    if (!shown || !showsIn(shown, scope.clips.flow.reach)) return false;
    this.add({ element }, role, shown, scope, { group: scope.group, row: scope.row, clip: scope.clips.flow });
    return true;
  }

  private control(element: Element, role: Role, box: DOMRect, scope: Scope, place: Place): void {
    if (role === "image" && (scope.folded || !(element.getAttribute("alt") ?? givenName(element)))) return;
    // The segments of a date, and the face of a drop-down, are already listed with their field.
    const piece = role === "spinbutton" ? element.localName !== "input" : role === "textbox" && !takesText(element);
    if (piece && scope.folded) return;
    const boxes = boxesAround(element);
    if (boxes[0] === element) this.addPart({ element, part: "boxes" }, scope, place);
    const twoParts = isEditor(element) && titleIn(element) && !/title|body/i.test(givenName(element));
    if (twoParts) for (const part of ["title", "body"] as const) this.addPart({ element, part }, scope, place);
    // Where the parts say it all, the element itself is listed only if it has a name to be found by.
    if ((boxes.length === 0 && !twoParts) || givenName(element)) this.add({ element }, role, box, scope, place);
    // These can be clicked, but the list has already said what they are.
    for (const option of role === "listbox" ? laidOutOptions(element) : []) {
      const facts = { role: "option" as const, name: tidy(option.label), label: flag(true) };
      this.outline.add(register("t", { element: option }), facts, option.getBoundingClientRect(), place);
    }
    // A name is cut short, so a card's long text is listed after it.
    scope.folded = element.textContent.length <= LONGEST_NAME || contentText(element).length < LONGEST_NAME;
  }

  /** Controls that their role alone does not give away. */
  private composite(element: Element, box: DOMRect, scope: Scope, place: Place): void {
    if (segmentsIn(element).length > 0) {
      this.addPart({ element, part: "segments" }, scope, place);
      scope.folded = true;
    } else if (ariaRole(element) === "gridcell" && !element.querySelector(CONTROLS)) {
      this.add({ element }, "gridcell", box, scope, place);
      scope.folded = true;
    }
  }

  private addPart(handle: Handle, scope: Scope, place: Place): void {
    this.add(handle, "textbox", union(piecesOf(handle).map((piece) => piece.getBoundingClientRect())), scope, place);
  }

  private add(handle: Handle, role: Role, box: DOMRect, scope: Scope, place: Place): void {
    const facts = factsOf(handle, role, this.focus);
    const { element } = handle;
    const form = formOf(element) ?? closest(element, "form");
    if (form && facts.hints) this.owners.set(facts.hints, form);
    if (facts.hints?.submits) this.submitters.add(element);
    const changed = ownChildrenOf(element).reduce((latest, child) => lastChangeOf(child, latest), scope.changed);
    facts.restless = flag(!facts.editable && isRestless(changed));
    facts.look = scope.look === "error" ? undefined : scope.look;
    this.outline.add(register("e", { ...handle, identity: { role, name: facts.name ?? "" } }), facts, box, place);
  }

  private openGroup(element: Element, kind: GroupKind, style: Style, box: DOMRect, scope: Scope): number {
    if (kind === "row") this.outline.breakLine("hard");
    const scrolls = scrollsDown(element, style) || scrollsAcross(element, style);
    const form = element instanceof HTMLFormElement;
    const index = this.outline.openGroup({
      id: register(scrolls ? "e" : "t", { element }, "group"),
      kind,
      name: orNothing(kind === "cell" ? scope.columns?.nameOf(element, box) : groupName(element, kind)),
      parent: scope.group,
      rect: rectOf(kind === "frame" ? frameViewport(element) : box),
      modal: flag(kind === "dialog" && isModal(element, box)),
      header: flag(kind === "cell" && headsColumn(element)),
      overflow: scrolls ? overflowOf(element) : undefined,
      url: form ? formAction(element) : frameIdOf(element),
      method: form ? (element.getAttribute("method") ?? "get").toLowerCase() : undefined,
    });
    if (form) this.forms.set(element, index);
    if (kind === "table") scope.columns = new Columns();
    scope.row = kind === "row" || (scope.row && kind !== "dialog" && kind !== "choices");
    scope.whole ||= kind === "row" || kind === "dialog" || kind === "alert";
    scope.group = index;
    return index;
  }
}
