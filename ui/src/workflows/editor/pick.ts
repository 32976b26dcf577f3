// What a picked element does to the draft.
import { tick } from "svelte";
import type { Aim } from "../../protocol";
import { ask } from "../../transport";
import { add } from "./arrange";
import type { Draft } from "./draft.svelte";
import { text, type Data, type Path } from "./file";
import { picker, type Picked } from "./picker.svelte";
import { around, long, type Slot } from "./steps";
import { remembered } from "./wording";

/** A pick is for the draft as it was, and gives the keyboard back to where it was. */
async function pick(draft: Draft, aim: () => Aim): Promise<Picked | undefined> {
  const focused = document.activeElement;
  await draft.settle();
  await tick();
  const before = draft.text;
  const picked = await picker.pick(aim());
  if (focused instanceof HTMLElement && !picker.aim) focused.focus();
  return draft.text === before ? picked : undefined;
}

/** The name of the row, in the innermost loop over rows. */
function rowAt(draft: Draft, path: Path): string | null {
  return text(around(draft.file, path).findLast(({ step }) => "rows" in step)?.step.for_each) || null;
}

/** For a condition or a loop. */
export async function pickTarget(draft: Draft, kind: "element" | "rows"): Promise<string | undefined> {
  return (await pick(draft, () => ({ kind })))?.words;
}

export async function pickNew(draft: Draft, slot: Slot) {
  const picked = await pick(draft, () => ({ kind: "step", line: "", nth: 0, row: rowAt(draft, slot.list) }));
  if (picked) await add(draft, slot, { do: picked.words, element: picked.fingerprint });
}

/** For the `nth` target of a plain step. */
export async function pickAgain(draft: Draft, path: Path, nth: number) {
  const line = () => text(long(draft.file.at(path)).do);
  const picked = await pick(draft, () => ({ kind: "step", line: line(), nth, row: rowAt(draft, path) }));
  if (!picked) return;
  const { keys } = await ask({ command: "reword_step", before: line(), after: picked.words }, "stale");
  await draft.edit((file) => {
    const step = long(file.at(path));
    const own = nth === 0 ? "element" : "to";
    // The same words may name another element than they did.
    const isOther = own in step && remembered(step[own]) !== remembered(picked.fingerprint as Data);
    const stale = [...(keys ?? []), ...(isOther ? ["effect", "risk", "picture"] : [])].filter((key) => key in step);
    file.spellOut(path, "do");
    for (const key of stale) file.remove([...path, key]);
    file.set([...path, "do"], picked.words);
    file.set([...path, own], picked.fingerprint);
    if (stale.includes("effect")) draft.notice = "The step has forgotten the effect that it had on the old element.";
  });
}
