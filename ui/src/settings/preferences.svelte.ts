import type { Command, Provider, Settings } from "../protocol";
import { Task } from "../task.svelte";
import { ask } from "../transport";

/** The stored settings, and the user's edits until they are saved. */
export class Preferences {
  saved = $state.raw<Settings>();
  draft = $state<Settings>();
  /** The providers that have a key. A stored key never comes back to the window. */
  keys = $state.raw<Provider[]>([]);
  keyPlace = $state("");
  typedKeys = $state<Record<Provider, string>>({ openai: "", anthropic: "", gemini: "", ollama: "" });
  readonly task = new Task();

  readonly edited = $derived(
    JSON.stringify(this.draft) !== JSON.stringify(this.saved) ||
      Object.values(this.typedKeys).some((key) => key !== ""),
  );

  load(): Promise<boolean> {
    return this.task.run(async () => {
      await this.#send({ command: "get_settings" });
      this.discard();
    });
  }

  save(settings: Settings): Promise<boolean> {
    return this.task.run(async () => {
      for (const provider of Object.keys(this.typedKeys) as Provider[]) {
        const key = this.typedKey(provider);
        if (key) await this.#send({ command: "set_key", provider, key });
      }
      await this.#send({ command: "save_settings", settings });
      this.discard();
    });
  }

  discard() {
    this.draft = structuredClone(this.saved);
    this.typedKeys = { openai: "", anthropic: "", gemini: "", ollama: "" };
    this.task.problem = null;
  }

  typedKey(provider: Provider): string | null {
    return this.typedKeys[provider].trim() || null;
  }

  forgetKey(provider: Provider): Promise<boolean> {
    return this.task.run(() => this.#send({ command: "set_key", provider, key: null }));
  }

  async #send(command: Command) {
    const reply = await ask(command, "settings");
    this.saved = reply.settings;
    this.keys = reply.keys;
    this.keyPlace = reply.key_place;
  }
}
