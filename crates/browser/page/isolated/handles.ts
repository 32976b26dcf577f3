// Numbers for the things in a snapshot, and the way back from a number to the thing.

import type { Role } from "./wire";

/** A field that is not one element: part of an editor, or a row of boxes that make one value. */
export type Part = "title" | "body" | "boxes" | "segments";

export interface Handle {
  element: Element;
  /** Set for a run of text, whose `element` is the parent of the first. */
  texts?: Text[];
  /** What those said, since a recycled row keeps its nodes and changes their text. */
  said?: string;
  part?: Part;
  /** The role and name that it had, where a later look must find the same. */
  identity?: { role: Role; name: string };
}

const numbers = new WeakMap<Node, Partial<Record<string, number>>>();
let lastNumber = 0;
const handles = new Map<string, Handle>();
let ids = new WeakMap<Node, string>();
let groupIds = new WeakMap<Element, string>();

/** A handle lasts as long as its element, so that an action can look at the page midway and still read it back. */
export function forgetOldHandles(): void {
  for (const [id, { element, texts }] of handles) if (!(texts?.[0] ?? element).isConnected) handles.delete(id);
  ids = new WeakMap();
  groupIds = new WeakMap();
}

/** `prefix` says whether observations show the ref. One element can be both a group and a node. */
export function register(prefix: "e" | "t", handle: Handle, as: string = handle.part ?? "node"): string {
  const key = handle.texts?.[0] ?? handle.element;
  const known = numbers.get(key) ?? {};
  numbers.set(key, known);
  const id = `${prefix}${String((known[as] ??= ++lastNumber))}`;
  handles.set(id, handle.texts ? { ...handle, said: saidBy(handle.texts) } : handle);
  if (as === "group") groupIds.set(handle.element, id);
  if (as === "node" || !ids.has(key)) for (const node of handle.texts ?? [key]) ids.set(node, id);
  return id;
}

export function saidBy(texts: Text[]): string {
  return texts.map(({ data }) => data).join("");
}

export function handleOf(id: string): Handle | undefined {
  return handles.get(id);
}

/** The ref that the last snapshot gave to an element or a piece of text. */
export function idOf(node: Node): string | undefined {
  return ids.get(node);
}

/** The ref of the group that an element is, if it is one. */
export function groupIdOf(element: Element): string | undefined {
  return groupIds.get(element);
}
