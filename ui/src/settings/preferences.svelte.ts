import type { Allowance, Command, Provider, Reply, Settings } from "../protocol";
import { Task } from "../task.svelte";
import { applyTheme } from "../theme";
import { ask } from "../transport";
import { rebase } from "./rebase";

/** The stored settings, and the user's edits until they are saved. */
export class Preferences {
  saved = $state.raw<Settings>();
  draft = $state<Settings>();
  /** The providers that have a key. A stored key never comes back to the window. */
  keys = $state.raw<Provider[]>([]);
  keyPlace = $state("");
  typedKeys = $state<Partial<Record<Provider, string>>>({});
  readonly task = new Task();

  readonly edited = $derived(
    editable(this.draft) !== editable(this.saved) || Object.values(this.typedKeys).some((key) => key !== ""),
  );

  /** A theme shows as soon as it is chosen, and goes again with Discard. */
  readonly #theme = $derived(this.draft?.theme ?? "system");

  constructor() {
    $effect(() => {
      applyTheme(this.#theme);
    });
  }

  /** Edits that are not saved yet are kept. */
  load(): Promise<boolean> {
    return this.task.run(() => this.#send({ command: "get_settings" }));
  }

  revoke(allowance: Allowance): Promise<boolean> {
    return this.task.run(() => this.#send({ command: "revoke_allowance", allowance }));
  }

  save(): Promise<boolean> {
    return this.task.run(async () => {
      for (const provider of Object.keys(this.typedKeys) as Provider[]) {
        const key = this.typedKey(provider);
        if (key) await this.#send({ command: "set_key", provider, key });
      }
      // Another Tiller program may have changed other settings since these were read.
      await this.#send({ command: "get_settings" });
      if (this.draft) await this.#send({ command: "save_settings", settings: this.draft });
      this.discard();
    });
  }

  discard() {
    this.draft = structuredClone(this.saved);
    this.typedKeys = {};
    this.task.problem = null;
  }

  typedKey(provider: Provider): string | null {
    return this.typedKeys[provider]?.trim() || null;
  }

  forgetKey(provider: Provider): Promise<boolean> {
    return this.task.run(() => this.#send({ command: "set_key", provider, key: null }));
  }

  async #send(command: Command) {
    this.#take(await ask(command, "settings"));
  }

  #take(reply: Extract<Reply, { reply: "settings" }>) {
    if (JSON.stringify(this.saved) !== JSON.stringify(reply.settings)) {
      const now = structuredClone(reply.settings);
      this.draft = this.saved && this.draft ? rebase(this.saved, $state.snapshot(this.draft), now) : now;
      this.saved = reply.settings;
    }
    this.keys = reply.keys;
    this.keyPlace = reply.key_place;
  }
}

/** Allowances are given and revoked one by one. The Engine leaves them alone when the settings are saved. */
function editable(settings: Settings | undefined): string {
  return JSON.stringify(settings && { ...settings, gate: { ...settings.gate, allowances: [] } });
}
