<script lang="ts">
  import { onMount } from "svelte";
  import Problem from "../Problem.svelte";
  import type { Command, SecretSummary } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import Kept from "./Kept.svelte";

  /** `here` is the live tab's site, and `place` says where secrets are kept. */
  const { here, place }: { here: string; place: string } = $props();
  const task = new Task();
  let secrets = $state.raw<SecretSummary[]>();
  let adding = $state<SecretSummary & { value: string }>();

  const change = (command: Command) => task.run(async () => ({ secrets } = await ask(command, "secrets")));
  onMount(() => void change({ command: "list_secrets" }));

  const replaces = $derived(secrets?.some(({ name, site }) => name === adding?.name && site === adding.site));

  async function add(event: SubmitEvent) {
    event.preventDefault();
    if (adding && (await change({ command: "set_secret", ...adding }))) adding = undefined;
  }
</script>

{#if secrets}
  <Kept
    label="Secrets"
    items={secrets}
    none="No secrets yet."
    verb="Delete"
    confirm
    title={({ name }: SecretSummary) => `{{secret:${name}}}`}
    detail={({ totp }: SecretSummary) => (totp ? "one-time codes" : "")}
    onremove={({ name, site }: SecretSummary) => change({ command: "delete_secret", name, site })}
  />
{/if}
{#if adding}
  <form class="card stack" onsubmit={add}>
    <div class="row">
      <label class="field grow">
        <span>Name</span>
        <!-- svelte-ignore a11y_autofocus -->
        <input required autofocus spellcheck="false" placeholder="portal_password" bind:value={adding.name} />
      </label>
      <label class="field grow">
        <span>Site</span><input required spellcheck="false" placeholder="example.com" bind:value={adding.site} />
      </label>
    </div>
    <label class="field">
      <span>{adding.totp ? "Set-up key" : "Value"}</span>
      <input
        type="password"
        required
        autocomplete="off"
        placeholder={adding.totp ? "The site's key for an authenticator, or its otpauth: address" : ""}
        bind:value={adding.value}
      />
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={adding.totp} />Type one-time codes made from it (TOTP)
    </label>
    <p class="meta prose">It is kept in {place}, and never shown again.</p>
    <div class="row">
      <button class="button primary" disabled={task.busy}>{replaces ? "Replace secret" : "Keep secret"}</button>
      <button
        type="button"
        class="button"
        onclick={() => {
          adding = undefined;
          task.problem = null;
        }}
      >
        Cancel
      </button>
    </div>
  </form>
{:else}
  <div>
    <button class="button" onclick={() => (adding = { name: "", site: here, value: "", totp: false })}>
      Add a secret
    </button>
  </div>
{/if}
<Problem text={task.problem} />
