// Taking steps, and seeing what came of them.

import { basename, extname, resolve } from "node:path";
import { expect, test, type Download, type Locator, type Page, type Request } from "@playwright/test";
import { addressFits, expectText, find, named, pageText, saying } from "./finding";

export interface Run {
  /** The tab in use. One that a step opens takes its place. */
  page: Page;
  /** These three are of the latest step. */
  requests: Request[];
  messages: string[];
  downloads: Download[];
  /** For the dialogs to come: false dismisses one, and a text is typed into it. */
  answers: (boolean | string)[];
  /** The latest step has not found its element. */
  missing: boolean;
}

export function start(page: Page): Run {
  const run: Run = { page, requests: [], messages: [], downloads: [], answers: [], missing: false };
  const use = (tab: Page) => {
    run.page = tab;
    tab.on("download", (download) => run.downloads.push(download));
    tab.on("close", () => (run.page = run.page === tab ? (page.context().pages().at(-1) ?? tab) : run.page));
  };
  use(page);
  page.context().on("page", use);
  page.context().on("request", (request) => run.requests.push(request));
  page.context().on("dialog", (dialog) => {
    const answer = run.answers.shift() ?? false;
    run.messages.push(dialog.message());
    return answer === false ? dialog.dismiss() : dialog.accept(answer === true ? dialog.defaultValue() : answer);
  });
  return run;
}

/** A step that acts, and a wait for the requests that it set off. */
export async function act(run: Run, title: string, body: () => Promise<unknown>): Promise<void> {
  await test.step(title, async () => {
    Object.assign(run, { requests: [], messages: [], downloads: [] });
    await body();
    const pause = (ms: number) => new Promise((done) => setTimeout(done, ms).unref());
    await pause(50);
    await Promise.race([Promise.allSettled(run.requests.map((request) => request.response())), pause(5000)]);
    await run.page.waitForLoadState("domcontentloaded");
  });
}

export async function expectDialog(run: Run): Promise<void> {
  await expect.poll(() => run.answers.length, "dialogs that did not come").toBe(0);
}

export function isWrite(request: Request): boolean {
  return !["GET", "HEAD", "OPTIONS"].includes(request.method()) && request.resourceType() !== "ping";
}

/** The site accepted a write to this path. */
export async function expectWrite(run: Run, method: string, path: string): Promise<void> {
  const fits = (request: Request) =>
    request.method() === method && addressFits(request.url(), path.replace(/\?.*/, ""));
  const status = async () => (await run.requests.find(fits)?.response())?.status() ?? Infinity;
  await expect.poll(status, `the status of ${method} ${path}`).toBeLessThan(400);
}

/** The pattern has a query's keys, but not its values. */
export async function expectAddress(run: Run, pattern: string): Promise<void> {
  await expect.poll(() => addressFits(run.page.url(), pattern.replace(/\?.*/, "")), `at ${pattern}`).toBe(true);
}

export function outputPath(name: string, extension: string): string {
  const safe = name.replace(/[/\\:]|^\./g, "_");
  return test.info().outputPath(extname(safe) === "" ? safe + extension : safe);
}

/** Saves it among the test's results. */
export async function expectDownload(run: Run, name?: string, seconds = 10): Promise<void> {
  await expect.poll(() => run.downloads.length, { message: "downloads", timeout: seconds * 1000 }).toBeGreaterThan(0);
  for (const download of run.downloads) {
    await download.saveAs(outputPath(name ?? download.suggestedFilename(), extname(download.suggestedFilename())));
  }
}

export async function select(run: Run, list: Locator, option: string): Promise<void> {
  const tag = await list.evaluate((node) => node.localName);
  if (tag === "select") {
    const labels = await list.locator("option").allTextContents();
    const index = labels.findIndex((label) => named(option).test(label));
    await list.selectOption(index < 0 ? option : { index });
    return;
  }
  await (tag === "input" && (await list.isEditable()) ? list.fill(option) : list.click());
  await (await find(run, (page) => page.getByRole("option", { name: named(option) }))).click();
}

/** The file is in the folder TILLER_FILES, or else in the current one. */
export async function upload(run: Run, element: Locator, name: string): Promise<void> {
  const path = resolve(process.env.TILLER_FILES ?? ".", basename(name));
  if ((await element.getAttribute("type")) === "file") return element.setInputFiles(path);
  const [chooser] = await Promise.all([run.page.waitForEvent("filechooser"), element.click()]);
  await chooser.setFiles(path);
}

export async function switchTab(run: Run, title: string): Promise<void> {
  await expect(async () => {
    const tabs = run.page.context().pages();
    const titles = await Promise.all(tabs.map((tab) => tab.title()));
    expect(titles).toContainEqual(expect.stringMatching(saying(title)));
    run.page = tabs[titles.findIndex((it) => saying(title).test(it))] ?? run.page;
  }).toPass({ timeout: 10_000 });
}

/** By screenfuls. */
export async function scroll(run: Run, over: Locator | null, right: number, down: number): Promise<void> {
  const { width, height } = run.page.viewportSize() ?? { width: 1280, height: 720 };
  await (over === null ? run.page.mouse.move(width / 2, height / 2) : over.hover());
  await run.page.mouse.wheel(right * width * 0.8, down * height * 0.8);
}

export async function findText(run: Run, words: string): Promise<void> {
  await expectText(run, saying(words));
  await run.page.getByText(saying(words)).first().scrollIntoViewIfNeeded();
}

export interface Retry {
  /** With none, any failure. */
  on: ("missing" | "no_effect" | "error" | RegExp)[];
  delays: number[];
  unless?: () => Promise<boolean>;
  before?: () => Promise<void>;
  skip?: boolean;
}

/** A step that sent a write is tried again only if `unless` shows that the write did not happen. */
export async function retry(run: Run, { on, delays, unless, before, skip }: Retry, step: () => Promise<void>) {
  for (const delay of [...delays, undefined]) {
    const failure = await step().then(
      () => null,
      (error: unknown) => error as Error,
    );
    const words = await pageText(run);
    const shown = on.find((trigger) => trigger instanceof RegExp && trigger.test(words));
    if (failure === null && shown === undefined) return;
    const error = failure ?? new Error(`The page shows ${String(shown)}.`);
    const refused = run.requests.some((it) => it.failure() !== null || (it.existingResponse()?.status() ?? 0) >= 400);
    const cause = shown ?? (run.missing ? "missing" : refused ? "error" : "no_effect");
    if ((on.length > 0 && !on.includes(cause)) || (run.requests.some(isWrite) && !unless)) throw error;
    await run.page.waitForTimeout((delay ?? 0) * 1000);
    if (await unless?.()) return;
    if (delay === undefined && skip) return;
    if (delay === undefined) throw error;
    await before?.();
    if (await unless?.()) return;
  }
}
