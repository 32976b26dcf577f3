// The two ways to look at a document: at all of it, or at as much as one observation holds.

import { noteSeen } from "./activity";
import { forgetOldHandles } from "./handles";
import { Horizon, Survey } from "./horizon";
import { takeDrifted } from "./restless";
import { overflowOf } from "./sight";
import { hasSuspects } from "./suspects";
import { shadowRoots } from "./tree";
import { Walk } from "./walk";
import type { FrameView } from "./wire";

/** In pixels. Enough to fill an observation on all but the sparsest pages. */
const FIRST_REACH = 10_000;
const FURTHEST_REACH = 1_000_000;
/** Room for the page to have thinned out since the last glance. */
const SPARE_REACH = 1.2;

/** Where the last glance found enough. It is only a first guess: a glance that finds too little looks further. */
let likelyReach = FIRST_REACH;

export function snapshot(): FrameView {
  noteSeen(null);
  forgetOldHandles();
  shadowRoots.clear();
  return viewOf(new Walk().page());
}

/** Skips the blocks that are too far away for an observation of `budget` characters. It forgets nothing. */
export function glance(budget: number): FrameView {
  const survey = new Survey();
  for (let reach = likelyReach; reach <= FURTHEST_REACH; reach *= 10) {
    const horizon = new Horizon(survey, budget, reach);
    const walk = new Walk(horizon).page();
    likelyReach = horizon.isFull ? Math.min(horizon.reach * SPARE_REACH, FURTHEST_REACH) : FIRST_REACH;
    if (horizon.isFull || walk.outline.skips.length === 0) return viewOf(walk);
  }
  return snapshot();
}

function viewOf({ outline, busy, truncated }: Walk): FrameView {
  const page = document.scrollingElement;
  return {
    title: document.title.slice(0, 1000),
    viewport: { width: innerWidth, height: innerHeight },
    overflow: page ? overflowOf(page) : { above: 0, below: 0, left: 0, right: 0 },
    loading: document.readyState === "loading" || busy,
    nodes: outline.nodes,
    groups: outline.groups,
    skips: outline.skips,
    truncated,
    suspects: hasSuspects(),
    drifted: takeDrifted(),
  };
}
