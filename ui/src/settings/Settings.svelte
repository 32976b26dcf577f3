<script lang="ts">
  import Problem from "../Problem.svelte";
  import Approvals from "./Approvals.svelte";
  import Corrections from "./Corrections.svelte";
  import Group from "./Group.svelte";
  import LadderOrder from "./LadderOrder.svelte";
  import ModelFields from "./ModelFields.svelte";
  import NumberField from "./NumberField.svelte";
  import Predictions from "./Predictions.svelte";
  import type { Preferences } from "./preferences.svelte";
  import Secrets from "./Secrets.svelte";
  import Sites from "./Sites.svelte";
  import TextField from "./TextField.svelte";

  const USUAL_DAYS = 90;
  /** `here` is the live tab's site. */
  const { preferences, here, showing }: { preferences: Preferences; here: string; showing: boolean } = $props();
  const { task, edited } = $derived(preferences);
  let justSaved = $state(false);

  async function save(event: SubmitEvent) {
    event.preventDefault();
    if (preferences.draft) justSaved = await preferences.save(preferences.draft);
  }

  // The web view cannot point at a wrong field inside a closed group.
  function reveal(event: Event) {
    let group = event.target instanceof Element ? event.target.closest("details") : null;
    for (; group; group = group.parentElement?.closest("details") ?? null) group.open = true;
  }
</script>

{#if preferences.draft}
  {const draft = $derived(preferences.draft)}
  {const { ladder, network, gate, prediction, history } = $derived(draft)}
  <div class="scroll">
    <form id="settings" onsubmit={save} oninvalidcapture={reveal}>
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
      <Group title="Suggestions" about="The next step, predicted from your past runs">
        <NumberField
          label="Suggest from a probability of"
          min={0}
          max={1}
          step="any"
          bind:value={prediction.threshold}
        />
        {#if showing}<Predictions />{/if}
      </Group>
      <Group title="Screenshots" about="How long the pictures in History are kept">
        <label class="row">
          <input
            type="checkbox"
            bind:checked={
              () => history.screenshot_days !== null,
              (on: boolean) => (history.screenshot_days = on ? USUAL_DAYS : null)
            }
          />Delete old screenshots
        </label>
        {#if history.screenshot_days !== null}
          <!-- An emptied field gives null, which here would mean "never". -->
          <NumberField
            label="Days to keep them"
            max={36_500}
            bind:value={
              () => history.screenshot_days || NaN, (days: number | null) => (history.screenshot_days = days ?? 0)
            }
          />
        {/if}
      </Group>
      <Group title="Approvals" about="What Tiller asks about, and what you always allow">
        <Approvals bind:level={gate.level} {preferences} />
      </Group>
      <Group title="Sites" about="A site's own approvals, privacy and sign-in">
        <Sites bind:sites={draft.sites} {here} />
      </Group>
    </form>
    <!-- These take effect at once, and are read afresh whenever Settings is opened. -->
    <Group title="Secrets" about="Passwords and one-time codes that no model sees">
      {#if showing}<Secrets {here} place={preferences.keyPlace} />{/if}
    </Group>
    <Group title="Corrections" about="What you told Tiller on each site">
      {#if showing}<Corrections />{/if}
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
      <button form="settings" class="button primary" disabled={!edited || task.busy}>Save</button>
    </div>
  </footer>
{:else if task.problem}
  <div class="empty">
    <Problem text={task.problem} />
    <button class="button" onclick={() => preferences.load()}>Try again</button>
  </div>
{:else}
  <div class="empty">Loading…</div>
{/if}

<style>
  footer {
    padding: 10px 16px;
    border-top: 1px solid var(--line);
  }
</style>
