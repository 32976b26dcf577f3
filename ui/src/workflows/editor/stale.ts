// A fingerprint is tried in the place of a step's words, so it must go when the words come to name another element.
import type { Remembered } from "../../protocol";
import { ask } from "../../transport";
import { same, text, type Data, type Path, WorkflowFile } from "./file";
import { walk } from "./steps";

const json = (data: (Data | undefined)[]) => (data.some((part) => part !== undefined) ? JSON.stringify(data) : "");

/** The steps that remember something. Two with the same `record` were one step once. */
function remembering(file: WorkflowFile) {
  const all = walk(file).map(({ path, step }) => {
    const print = json([step.element, step.to]);
    return { path, step, print, line: text(step.do), record: print || json([step.effect, step.risk, step.picture]) };
  });
  return all.filter(({ record }) => record);
}

export function forget(file: WorkflowFile, path: Path, stale: Remembered[]) {
  for (const key of stale) file.remove([...path, key]);
  file.shorten(path, "do");
}

/**
 * Takes from each reworded step what is no longer true of it, and gives the paths of those steps. `slips` has, for each
 * line that is no step, the last one that was: a step keeps all until its line can be read again.
 */
export async function dropStale(before: string, file: WorkflowFile, slips: Map<string, string>): Promise<Path[]> {
  const [old, now] = [remembering(new WorkflowFile(before)), remembering(file)];
  const changed: Path[] = [];
  for (const { path, step, print, line, record } of now) {
    const alike = old.filter((other) => other.record === record);
    if (alike.some((other) => other.line === line)) continue;
    const isLeft = (other: { line: string }) => now.some((it) => it.record === record && it.line === other.line);
    const was = alike.find((other) => same(other.path, path)) ?? alike.find((other) => print || !isLeft(other));
    if (!was) continue;
    const sound = slips.get(was.line) ?? was.line;
    const { keys } = await ask({ command: "reword_step", before: sound, after: line }, "stale");
    if (!keys) slips.set(line, sound);
    // What was rewritten along with the line is meant for the new one.
    const stale = keys?.filter((key) => key in step && json([step[key]]) === json([was.step[key]])) ?? [];
    if (stale.length === 0) continue;
    forget(file, path, stale);
    changed.push(path);
  }
  return changed;
}
