<script lang="ts">
  import Problem from "../Problem.svelte";
  import type { ModelChoice, Provider } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import type { Preferences } from "./preferences.svelte";
  import TextField from "./TextField.svelte";

  const PROVIDERS: Record<Provider, string> = {
    openai: "OpenAI, or a compatible server",
    anthropic: "Anthropic",
    gemini: "Gemini",
    ollama: "Ollama",
  };
  let {
    choice = $bindable(),
    none,
    preferences,
  }: { choice: ModelChoice | null; none: string; preferences: Preferences } = $props();
  const id = $props.id();
  const [listing, testing] = [new Task(), new Task()];
  let names = $state.raw<string[]>();
  let passed = $state<{ tested: string; text: string }>();

  /** A passed test says nothing about fields that have changed since. */
  const fields = $derived(JSON.stringify(choice));
  const offered = $derived.by(() => {
    const matching = names?.filter((name) => name.toLowerCase().includes(choice?.name.toLowerCase() ?? ""));
    return matching?.length && !matching.includes(choice?.name ?? "") ? matching : names;
  });

  function choose(provider: Provider | "") {
    choice = provider ? { provider, name: "", base_url: null } : null;
    names = undefined;
    listing.problem = testing.problem = null;
  }

  const list = ({ provider, base_url }: ModelChoice) =>
    listing.run(async () => {
      names = (await ask({ command: "list_models", provider, base_url, key: preferences.typedKey(provider) }, "models"))
        .names;
    });

  const test = (model: ModelChoice) =>
    testing.run(async () => {
      const tested = fields;
      passed = undefined;
      const { text } = await ask({ command: "test_model", model, key: preferences.typedKey(model.provider) }, "text");
      passed = { tested, text };
    });
</script>

<label class="field">
  <span>Provider</span>
  <select bind:value={() => choice?.provider ?? "", choose}>
    <option value="">{none}</option>
    {#each Object.entries(PROVIDERS) as [provider, name] (provider)}<option value={provider}>{name}</option>{/each}
  </select>
</label>
{#if choice}
  {const model = $derived(choice)}
  {const stored = $derived(preferences.keys.includes(model.provider))}
  <TextField label="Base URL" placeholder="The provider's usual address" bind:value={model.base_url} />
  <div class="field">
    <span><label for="{id}-key">Key</label></span>
    <div class="row">
      <input
        id="{id}-key"
        type="password"
        autocomplete="off"
        placeholder={stored ? "A key is set. Type to replace it" : "Not needed for a server on this computer"}
        oninput={() => (passed = undefined)}
        bind:value={preferences.typedKeys[model.provider]}
      />
      {#if stored}<button type="button" class="button" onclick={() => preferences.forgetKey(model.provider)}>
          Forget
        </button>{/if}
    </div>
    <p class="meta prose">Keys are kept in {preferences.keyPlace}.</p>
  </div>
  <div class="field">
    <span><label for="{id}-name">Model</label></span>
    <div class="row">
      <input
        id="{id}-name"
        required
        spellcheck="false"
        placeholder="Its name, as the provider spells it"
        bind:value={model.name}
      />
      <button
        type="button"
        class="button"
        aria-expanded={names !== undefined}
        disabled={listing.busy}
        onclick={() => (names ? (names = undefined) : list(model))}
      >
        List
      </button>
    </div>
    {#if offered}
      <ul aria-label="Models">
        {#each offered as name, index (index)}
          <li>
            <button
              type="button"
              class="clip"
              onclick={() => {
                model.name = name;
                names = undefined;
              }}
            >
              {name}
            </button>
          </li>
        {:else}
          <li class="muted">The server lists no models.</li>
        {/each}
      </ul>
    {/if}
    <Problem text={listing.problem} />
  </div>
  <div class="row">
    <button
      type="button"
      class="button"
      disabled={testing.busy || model.name.trim() === ""}
      onclick={() => test(model)}
    >
      Test
    </button>
    <span class="prose" role="status">
      {#if testing.busy}<span class="muted">Asking the model…</span>{:else if passed?.tested === fields}<span
          class="good"
        >
          {passed.text}
        </span>{/if}
    </span>
  </div>
  <Problem text={testing.problem} />
{/if}

<style>
  ul {
    max-height: 180px;
    padding: 3px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
  li button,
  li.muted {
    display: block;
    width: 100%;
    padding: 4px 7px;
  }
  li button:hover {
    background: var(--hover);
  }
</style>
