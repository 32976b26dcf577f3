<script lang="ts">
  import Problem from "../Problem.svelte";
  import Approvals from "./Approvals.svelte";
  import Corrections from "./Corrections.svelte";
  import Group from "./Group.svelte";
  import LadderOrder from "./LadderOrder.svelte";
  import LimitField from "./LimitField.svelte";
  import LinesField from "./LinesField.svelte";
  import ModelFields from "./ModelFields.svelte";
  import Notifications from "./Notifications.svelte";
  import NumberField from "./NumberField.svelte";
  import Predictions from "./Predictions.svelte";
  import type { Preferences } from "./preferences.svelte";
  import SearchEngine from "./SearchEngine.svelte";
  import Secrets from "./Secrets.svelte";
  import Sites from "./Sites.svelte";
  import TextField from "./TextField.svelte";
  import ThemeChoice from "./ThemeChoice.svelte";

  /** `here` is the live tab's site. */
  const { preferences, here, showing }: { preferences: Preferences; here: string; showing: boolean } = $props();
  const { task, edited } = $derived(preferences);
  let justSaved = $state(false);

  async function save(event: SubmitEvent) {
    event.preventDefault();
    justSaved = await preferences.save();
  }

  // The web view cannot point at a wrong field inside a closed group.
  function reveal(event: Event) {
    let group = event.target instanceof Element ? event.target.closest("details") : null;
    for (; group; group = group.parentElement?.closest("details") ?? null) group.open = true;
  }
</script>

{#if preferences.draft}
  {const draft = $derived(preferences.draft)}
  {const { ladder, network, gate, prediction, history, budgets } = $derived(draft)}
  <div class="scroll">
    <form id="settings" onsubmit={save} oninvalidcapture={reveal}>
      <h2>Models</h2>
      <Group title="Model" about="Plans your goals, checks the outcome and reads screenshots" open>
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
      <Group title="Reviewer" about="A second model that looks for risk before a press">
        <ModelFields bind:choice={draft.reviewer} none="None: the rules alone" {preferences} />
      </Group>
      <h2>Runs</h2>
      <Group title="Budgets" about="How many steps, how much money and how long">
        <NumberField label="Most steps for a goal" max={4_294_967_295} bind:value={budgets.max_steps} />
        <NumberField
          label="Most dollars for a run"
          min={0}
          max={1_000_000}
          step="any"
          bind:value={budgets.max_cost_usd}
        />
        <LimitField
          when="Alert me to a costly run"
          label="Alert above this many dollars"
          usual={0.1}
          min={0}
          max={1_000_000}
          step="any"
          bind:value={budgets.alert_usd}
        />
        <LimitField
          when="Stop a run that takes too long"
          label="Most seconds for a run"
          usual={600}
          max={31_536_000}
          bind:value={budgets.timeout_seconds}
        />
        <p class="meta">Time counts while a run waits for you. A workflow has its own bounds on steps.</p>
      </Group>
      <Group title="Ladder" about="The methods that Tiller tries, and their limits">
        <LadderOrder bind:order={ladder.order} />
        <NumberField label="Climb below a confidence of" min={0} max={1} step="any" bind:value={ladder.threshold} />
        <NumberField label="Seconds to wait for an element" min={0} bind:value={ladder.target_seconds} />
        <NumberField label="Seconds to wait for a model" bind:value={ladder.model_seconds} />
        <NumberField label="Seconds to wait for your answer" bind:value={ladder.human_seconds} />
        <NumberField label="Paid climbs a minute" bind:value={ladder.paid_climbs_a_minute} />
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
      <h2>General</h2>
      <Group title="Appearance" about="Light, dark or like the system">
        <ThemeChoice bind:theme={draft.theme} />
      </Group>
      <Notifications bind:enabled={draft.notifications.enabled} />
      <Group title="Search" about="Where the address bar sends words that are no address">
        <SearchEngine bind:url={draft.search.url} />
      </Group>
      <Group title="Retention" about="How long runs and their screenshots are kept">
        <LimitField
          when="Delete old screenshots"
          label="Days to keep screenshots"
          usual={90}
          min={0}
          max={36_500}
          bind:value={history.screenshot_days}
        />
        {#if history.screenshot_days === 0}<p class="warn">
            No screenshots are taken, and saving deletes all that there are.
          </p>{/if}
        <LimitField
          when="Delete old runs"
          label="Days to keep runs"
          usual={365}
          max={36_500}
          bind:value={history.run_days}
        />
        {#if history.run_days !== null}
          <p class="warn">
            Older runs are deleted for good on saving, with what Tiller learned from them. Workflows stay.
          </p>
        {/if}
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
      <h2>Safety</h2>
      <Group title="Approvals" about="What Tiller asks about, and what you always allow">
        <Approvals bind:level={gate.level} {preferences} />
        <LinesField
          label="Private addresses that count as public"
          placeholder="A HOST[:PORT] on each line, such as a tunnel's near end"
          bind:lines={gate.public_sites}
        />
      </Group>
      <Group title="Sites" about="A site's name, approvals, privacy and sign-in">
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
  h2 {
    padding: 14px 16px 5px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
    color: var(--muted);
    font-size: 11.5px;
  }
  footer {
    padding: 10px 16px;
    border-top: 1px solid var(--line);
  }
</style>
