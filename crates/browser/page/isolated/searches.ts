// A search of a long document costs a millisecond or more, and a glance makes dozens. One that only the markup decides
// is not made again until the markup has changed.

import { changeCount } from "./activity";

/** Finds a pseudo-class that can come to match with no mutation, such as `:hover`: any but those of structure. */
const BY_STATE =
  /:(?!:|(?:not|is|where|has|root|before|after|(?:first|last|only|nth|nth-last)-(?:child|of-type))(?![\w-]))/;

const searched = new Map<string, Element[]>();
let searchedAt = -1;

export function allMatching(root: Document | ShadowRoot, selector: string): readonly Element[] {
  const search = () => [...root.querySelectorAll(selector)];
  // A shadow root is watched only once a walk has met it.
  if (root !== document || BY_STATE.test(selector)) return search();
  const changes = changeCount();
  if (searchedAt !== changes) searched.clear();
  searchedAt = changes;
  const found = searched.get(selector) ?? search();
  searched.set(selector, found);
  return found;
}
