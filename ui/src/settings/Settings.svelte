<script lang="ts">
  import Problem from "../Problem.svelte";
  import Group from "./Group.svelte";
  import LadderOrder from "./LadderOrder.svelte";
  import ModelFields from "./ModelFields.svelte";
  import NumberField from "./NumberField.svelte";
  import type { Preferences } from "./preferences.svelte";
  import TextField from "./TextField.svelte";

  const { preferences }: { preferences: Preferences } = $props();
  const { task, edited } = $derived(preferences);
  let justSaved = $state(false);

  async function save(event: SubmitEvent) {
    event.preventDefault();
    if (preferences.draft) justSaved = await preferences.save(preferences.draft);
  }

  // The web view cannot point at a wrong field inside a closed group.
  function reveal(event: Event) {
    if (event.target instanceof Element) event.target.closest("details")?.setAttribute("open", "");
  }
</script>

{#if preferences.draft}
  {const draft = $derived(preferences.draft)}
  {const { ladder, network } = $derived(draft)}
  <form onsubmit={save} oninvalidcapture={reveal}>
    <div class="scroll">
      <Group title="Model" about="Plans goals written in your own words" open>
        <ModelFields bind:choice={draft.model} none="None: plain steps only" {preferences} />
      </Group>
      <Group title="Identifier" about="A cheaper model that picks an element from a shortlist">
        <label class="row">
          <input type="checkbox" bind:checked={ladder.identify} />Let a model pick when no element clearly fits
        </label>
        <ModelFields bind:choice={draft.identifier} none="The same as the main model" {preferences} />
      </Group>
      <Group title="Strategist" about="A stronger model for when a run is stuck">
        <ModelFields bind:choice={draft.strategist} none="None" {preferences} />
      </Group>
      <Group title="Ladder" about="The methods that Tiller tries, and their limits">
        <LadderOrder bind:order={ladder.order} />
        <NumberField label="Climb below a confidence of" min={0} max={1} step="any" bind:value={ladder.threshold} />
        <NumberField label="Seconds to wait for an element" min={0} bind:value={ladder.target_seconds} />
        <NumberField label="Seconds to wait for a model" bind:value={ladder.model_seconds} />
        <NumberField label="Seconds to wait for your answer" bind:value={ladder.human_seconds} />
        <NumberField label="Paid climbs a minute" bind:value={ladder.paid_climbs_a_minute} />
      </Group>
      <Group title="Network" about="A proxy, private certificates and slow sites">
        <TextField label="Proxy" placeholder="http://host:port or socks5://host:port" bind:value={network.proxy} />
        <TextField
          label="Hosts that skip the proxy"
          placeholder="intranet, *.example.com"
          bind:value={network.proxy_bypass}
        />
        <TextField
          label="Private certificate authorities"
          placeholder="The path of a PEM file"
          bind:value={network.ca_file}
        />
        <NumberField label="Seconds to wait for a page" bind:value={network.load_seconds} />
        <p class="meta">The browser takes these up when Tiller next starts.</p>
      </Group>
    </div>
    <footer class="stack">
      <Problem text={task.problem} />
      <div class="row">
        <span class="meta grow" role="status">{edited ? "Not saved yet" : justSaved ? "Saved" : ""}</span>
        <button
          type="button"
          class="button"
          disabled={!edited}
          onclick={() => {
            preferences.discard();
          }}
        >
          Discard
        </button>
        <button class="button primary" disabled={!edited || task.busy}>Save</button>
      </div>
    </footer>
  </form>
{:else if task.problem}
  <div class="empty">
    <Problem text={task.problem} />
    <button class="button" onclick={() => preferences.load()}>Try again</button>
  </div>
{:else}
  <div class="empty">Loading…</div>
{/if}

<style>
  form {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  footer {
    padding: 10px 16px;
    border-top: 1px solid var(--line);
  }
</style>
