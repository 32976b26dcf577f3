// A workflow's YAML, changed in place: comments, spellings and keys that no form knows stay as they are.
import { isAlias, isCollection, isMap, isNode, isScalar, isSeq, LineCounter, Pair } from "yaml";
import { parseDocument, Scalar, stringify, visit, YAMLMap, YAMLSeq, type Document, type Node } from "yaml";

export type Path = readonly (string | number)[];
/** Every scalar is read as its text, as Tiller reads it: `1.50` is not `1.5`. */
export type Data = string | null | Data[] | Keys;
export interface Keys {
  [key: string]: Data | undefined;
}
export type Value = string | number | boolean | null | Node | Value[] | { [key: string]: Value | undefined };

const READING = { schema: "failsafe", customTags: ["null" as const], merge: true };
/** Where a new key goes among those that are there. */
const ORDER = `format name goal url parameters states do element to effect risk ladder retry save_as drift if for_each
  rows in on delays unless before then else steps outputs`.split(/\s+/);

export class WorkflowFile {
  /** What it held when it was read. Undefined if it is no YAML map, and then it cannot be changed. */
  readonly data: Keys | undefined;
  readonly #document: Document;
  readonly #lines = new LineCounter();
  readonly #indentsLists: boolean;

  constructor(text: string) {
    this.#document = parseDocument(text, { ...READING, lineCounter: this.#lines });
    this.#indentsLists = !/^- /m.test(text);
    this.data = contents(this.#document);
  }

  at(path: Path): Data | undefined {
    const inside = (data: Data | undefined, key: string | number) =>
      typeof key === "number" ? list(data)[key] : Object.hasOwn(keys(data), key) ? keys(data)[key] : undefined;
    return path.reduce<Data | undefined>(inside, this.data);
  }

  /** The innermost part that holds a line, counted from 1. */
  pathAt(line: number): Path {
    const path: (string | number)[] = [];
    const start = (node: unknown) => (isNode(node) && node.range ? this.#lines.linePos(node.range[0]).line : Infinity);
    for (let node: unknown = this.#document.contents; ;) {
      const parts = isMap(node)
        ? node.items.map(({ key, value }) => ({ key: String(key), from: start(key), value }))
        : (isSeq(node) ? node.items : []).map((value, key) => ({ key, from: start(value), value }));
      const from = parts.findLast((part) => part.from <= line)?.from;
      const part = parts.find((part) => part.from === from);
      if (!part) return path;
      path.push(part.key);
      node = part.value;
    }
  }

  /** A part, to be put in another file. */
  copy(path: Path): Node | undefined {
    const node = this.#own(path, true);
    return isNode(node) ? this.#unshared(node) : undefined;
  }

  /** Makes the maps on the way if they are missing. */
  set(path: Path, value: Value) {
    const [old, node, key] = [this.#own(path, true), built(value), path.at(-1)];
    if (isNode(old)) passComments(old, node);
    let parent = this.#own(path.slice(0, -1));
    if (!isCollection(parent)) this.set(path.slice(0, -1), (parent = new YAMLMap()));
    if (isSeq(parent)) parent.set(key, node);
    if (!isMap(parent)) return;
    if (parent.items.length === 0) parent.flow = false;
    const place = ORDER.indexOf(String(key));
    const later = parent.items.findIndex((pair) => place >= 0 && ORDER.indexOf(String(pair.key)) > place);
    if (parent.has(key)) parent.set(key, node);
    else parent.items.splice(later < 0 ? parent.items.length : later, 0, new Pair(built(String(key)), node));
  }

  remove(path: Path) {
    this.#own(path, true);
    const parent = this.#own(path.slice(0, -1));
    if (isCollection(parent)) parent.delete(path.at(-1));
  }

  rename(path: Path, name: string) {
    const parent = this.#own(path.slice(0, -1));
    const pair = isMap(parent) ? parent.items.find(({ key }) => String(key) === path.at(-1)) : undefined;
    if (!pair) return;
    const key = built(name);
    if (isNode(pair.key)) passComments(pair.key, key);
    pair.key = key;
  }

  /** Turns a short form into the map that it stands for, where it is the value of `key`. */
  spellOut(path: Path, key: string) {
    const short = this.#own(path);
    if (!isScalar(short) || short.value === null) return;
    const inner = this.#unshared(short);
    [inner.commentBefore, inner.spaceBefore, short.comment] = [undefined, undefined, undefined];
    this.set(path, { [key]: inner });
  }

  /** The other way, if the map has nothing but `key`. */
  shorten(path: Path, key: string) {
    const long = this.#own(path);
    const only = isMap(long) && long.items.length === 1 ? this.copy([...path, key]) : undefined;
    if (only) this.set(path, only);
  }

  /** As `Array.splice`, on a list of steps. It is made if it is missing. */
  splice(path: Path, start: number, count: number, ...values: Value[]): Node[] {
    for (let at = start; at < start + count; at += 1) this.#own([...path, at], true);
    const steps = this.#steps(path);
    return steps.items.splice(start, count, ...values.map(built)).filter(isNode);
  }

  /** The lists are named as they are before the move. Gives where the first of the steps ends up. */
  move(path: Path, start: number, count: number, to: Path, index: number): Path {
    const target = this.#steps(to);
    const isSame = target === this.#steps(path);
    const nodes = this.splice(path, start, count);
    const at = isSame && index > start ? index - count : index;
    target.items.splice(at, 0, ...nodes);
    const isLater = (key: string | number, depth: number) =>
      depth === path.length && within(to, path) && Number(key) > start;
    return [...to.map((key, depth) => (isLater(key, depth) ? Number(key) - count : key)), at];
  }

  toString(): string {
    const text = this.#document.toString({ lineWidth: 0, nullStr: "", indentSeq: this.#indentsLists });
    // The library pads lists and maps alike, and the manual writes `[a]` but `{ a: b }`.
    const spaces: number[] = [];
    visit(parseDocument(text, READING), {
      Seq(_, { flow, range }) {
        const written = flow && range ? text.slice(range[0], range[1]) : "";
        if (range && /^\[ .* \]$/.test(written)) spaces.push(range[0] + 1, range[1] - 2);
      },
    });
    const cuts = [-1, ...spaces.sort((a, b) => a - b)];
    return cuts.map((cut, nth) => text.slice(cut + 1, cuts[nth + 1])).join("");
  }

  /** With a line for each step, so that a flaw's line tells which step has it. */
  #steps(path: Path): YAMLSeq {
    const found = this.#own(path);
    const steps = isSeq(found) ? found : new YAMLSeq();
    if (steps !== found) this.set(path, steps);
    path.forEach((_, depth) => {
      const node = this.#document.getIn(path.slice(0, depth + 1), true);
      if (isCollection(node)) node.flow = false;
    });
    // The library gives a comment over the first step to the list, and it must move with the step.
    const [first] = steps.items;
    if (isNode(first) && steps.commentBefore) {
      first.commentBefore = [steps.commentBefore, first.commentBefore].filter(Boolean).join("\n");
      steps.commentBefore = undefined;
    }
    return steps;
  }

  /** The node at a path, once no alias shares the way to it. With `whole`, nor anything in it. */
  #own(path: Path, whole = false): unknown {
    const touched = new Set<unknown>();
    let node: unknown = this.#document.contents;
    for (const key of path) {
      if (!isCollection(node)) break;
      this.#unmerge(node);
      const child: unknown = node.get(key, true);
      if (isAlias(child)) node.set(key, this.#unshared(child));
      touched.add((node = node.get(key, true)));
    }
    this.#unmerge(node);
    if (whole && isNode(node)) visit(node, { Node: (_, inner) => void touched.add(inner) });
    visit(this.#document, {
      Alias: (_, alias) =>
        touched.has(alias) || touched.has(alias.resolve(this.#document)) ? this.#unshared(alias) : undefined,
    });
    return this.#document.getIn(path, true);
  }

  /** Writes out the keys that a map takes from others by `<<`. */
  #unmerge(map: unknown) {
    if (!isMap(map)) return;
    const merge = map.items.find(({ key }) => isScalar(key) && typeof key.value === "symbol");
    if (!merge || !isNode(merge.value)) return;
    const from = this.#unshared(merge.value);
    let at = map.items.indexOf(merge);
    map.items.splice(at, 1);
    for (const source of isSeq(from) ? from.items : [from]) {
      this.#unmerge(source);
      for (const pair of isMap(source) ? source.items : []) if (!map.has(pair.key)) map.items.splice(at++, 0, pair);
    }
  }

  /** A copy with no anchor and no alias in it. */
  #unshared(node: Node): Node {
    const copy = ((isAlias(node) ? node.resolve(this.#document) : undefined) ?? node).clone() as Node;
    if (isAlias(node)) Object.assign(copy, { comment: node.comment, commentBefore: node.commentBefore });
    visit(copy, {
      Alias: (_, alias) => this.#unshared(alias),
      Value: (_, inner) => (inner.anchor = undefined),
    });
    return copy;
  }
}

function contents(document: Document): Keys | undefined {
  if (document.errors.length > 0 || !isMap(document.contents)) return undefined;
  try {
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 2000 }))) as Keys;
  } catch {
    // An alias that leads nowhere, or in a circle. The Engine's check of the text names the line.
    return undefined;
  }
}

function built(value: Value): Node {
  if (isNode(value)) return value;
  if (Array.isArray(value)) {
    const items = value.map(built);
    return Object.assign(new YAMLSeq(), {
      items,
      flow: items.every((item) => isScalar(item) && !String(item).includes("\n")),
    });
  }
  if (value !== null && typeof value === "object") {
    const given = Object.entries(value).flatMap(([key, it]) =>
      it === undefined ? [] : [new Pair(built(key), built(it))],
    );
    return Object.assign(new YAMLMap(), { items: given });
  }
  const scalar = new Scalar(value === null ? null : String(value));
  // Unquoted, `007` would be a number to whatever reads the file next.
  const looksOtherwise = typeof value === "string" && /^["']/.test(stringify(value, { version: "1.1" }));
  if (looksOtherwise) scalar.type = value.includes('"') ? Scalar.QUOTE_SINGLE : Scalar.QUOTE_DOUBLE;
  return scalar;
}

export function passComments(from: Node, to: Node) {
  to.commentBefore = from.commentBefore ?? to.commentBefore;
  to.comment ??= from.comment;
  to.spaceBefore = from.spaceBefore;
}

export function keys(data: Data | undefined): Keys {
  return data && typeof data === "object" && !Array.isArray(data) ? data : {};
}

export function list(data: Data | undefined): Data[] {
  return Array.isArray(data) ? data : [];
}

export function text(data: Data | undefined): string {
  return typeof data === "string" ? data : "";
}

/** What is no number is written as it was typed, for the Engine to complain of. */
export function numeric(typed: string): number | string {
  return /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(typed) ? Number(typed) : typed;
}

/** Whether `path` is `outer`, or inside it. */
export function within(path: Path, outer: Path): boolean {
  return outer.every((key, depth) => path[depth] === key);
}

export function same(one: Path, other: Path): boolean {
  return one.length === other.length && within(one, other);
}
