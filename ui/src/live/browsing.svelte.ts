import { tick } from "svelte";
import { focusPicture } from "../parts";
import type { BrowsingState, Command, ZoomChange } from "../protocol";
import { ask, send, sentence } from "../transport";
import type { Live } from "./live.svelte";

/** What holds for all tabs: the downloads, and the real window. */
class Browsing {
  state = $state.raw<BrowsingState>({ downloads: [], real_window: { kind: "closed" } });
  showsDownloads = $state(false);
  readonly away = $derived(["open", "closing"].includes(this.state.real_window.kind));

  /** Rejects only if the Engine cannot be reached. */
  async follow(signal: AbortSignal, realWindowFailed: (why: string) => void) {
    while (!signal.aborted) {
      const { away } = this;
      this.state = (await ask({ command: "await_browsing", known: this.state }, "browsing")).state;
      if (away && this.state.real_window.kind === "failed") realWindowFailed(this.state.real_window.why);
    }
  }
}

export const browsing = new Browsing();

/** Sends a command about the page. If it is refused, the banner over the page says why. */
export async function order(live: Live, command: Command) {
  live.refusal = null;
  await send(command).catch((error: unknown) => (live.refusal = sentence(error)));
}

export function zoom(live: Live, change: ZoomChange): Promise<void> {
  return order(live, { command: "zoom", change });
}

/** For what covers the page: it takes the keys from the page, but never from someone typing elsewhere. */
export function takePageKeys(control: HTMLElement) {
  const had = document.activeElement;
  if (had === document.body || had?.closest(".screen")) control.focus();
  return () => {
    if (document.activeElement !== control && document.activeElement !== document.body) return;
    void tick().then(() => {
      if (document.activeElement === document.body) focusPicture();
    });
  };
}
