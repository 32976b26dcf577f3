import { fileName } from "../format";
import { Task } from "../task.svelte";
import { chooseAttachments } from "../transport";

/** The files that the next goal may upload. */
export class Attachments {
  paths = $state.raw<string[]>([]);
  readonly adding = new Task();

  choose(): Promise<boolean> {
    return this.adding.run(async () => {
      this.add(await chooseAttachments());
    });
  }

  /** `others` were given too, but are no files. */
  add(files: string[], others: string[] = []) {
    const problems = others.map((path) => `“${fileName(path)}” is not a file. Attach the files in it instead.`);
    for (const path of files) {
      const namesake = this.paths.find((other) => fileName(other) === fileName(path));
      if (namesake === undefined) this.paths = [...this.paths, path];
      // A goal names a file by its name alone.
      else if (namesake !== path) problems.push(`Another “${fileName(path)}” is attached. Remove it, or rename one.`);
    }
    this.adding.problem = problems[0] ?? null;
  }

  remove(paths: string[]) {
    this.paths = this.paths.filter((path) => !paths.includes(path));
    this.adding.problem = null;
  }
}
