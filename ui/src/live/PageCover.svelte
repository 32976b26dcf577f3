<!-- Why there is no page: it is in the real window, the browser is missing, or the load failed. -->
<script lang="ts">
  import AppWindow from "@lucide/svelte/icons/app-window";
  import Loader from "@lucide/svelte/icons/loader";
  import Unplug from "@lucide/svelte/icons/unplug";
  import { host } from "../format";
  import { browsing, order, takePageKeys } from "./browsing.svelte";
  import Cover from "./Cover.svelte";
  import { FAILURES } from "./failures";
  import type { Live } from "./live.svelte";

  const { live, problem }: { live: Live; problem: string | null | undefined } = $props();
  const real = $derived(browsing.state.real_window);
  const failure = $derived(live.failure);
  const address = $derived(live.tab?.url ?? "");

  // Opened afresh, since a reload would send a form again.
  function retry() {
    void live.deliver(failure?.kind === "crashed" ? { kind: "reload" } : { kind: "open", address });
  }
</script>

{#if real.kind === "open"}
  <Cover
    Icon={AppWindow}
    role="status"
    title="This page is in the other window"
    text="Sign in there, then close that window. The tab comes back signed in. Until then Tiller can neither see the page nor start a run."
    address={real.url.startsWith("http") ? real.url : undefined}
  >
    <button class="button primary" onclick={() => order(live, { command: "close_real_window" })} {@attach takePageKeys}>
      Bring it back
    </button>
  </Cover>
{:else if real.kind === "closing" || live.opening.busy}
  <div class="wait empty" role="status">
    <Loader size={22} class="spin" />{real.kind === "closing" ? "Bringing the tab back…" : "Starting the browser…"}
  </div>
{:else if failure}
  {const { Icon, title, advice } = $derived(FAILURES[failure.kind])}
  <Cover {Icon} {title} text={advice(host(address) || "the site")} {address}>
    {#key address}<button class="button primary" onclick={retry} {@attach takePageKeys}>Try again</button>{/key}
    {#if live.tab?.loading}<span class="meta">Trying…</span>{:else}<span class="meta">{failure.code}</span>{/if}
  </Cover>
{:else if problem}
  <Cover Icon={Unplug} title="The live tab is not available" text={problem}>
    <button class="button primary" onclick={() => live.open()}>Try again</button>
  </Cover>
{/if}

<style>
  .wait {
    position: absolute;
    inset: 0;
    justify-content: center;
    gap: 10px;
    background: var(--sunken);
  }
</style>
