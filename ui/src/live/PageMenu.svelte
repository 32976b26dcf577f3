<script lang="ts">
  import AppWindow from "@lucide/svelte/icons/app-window";
  import Ellipsis from "@lucide/svelte/icons/ellipsis-vertical";
  import Minus from "@lucide/svelte/icons/minus";
  import Plus from "@lucide/svelte/icons/plus";
  import Search from "@lucide/svelte/icons/search";
  import ZoomIn from "@lucide/svelte/icons/zoom-in";
  import { onMac } from "../platform";
  import { browsing, order, zoom } from "./browsing.svelte";
  import { finding } from "./finding.svelte";
  import Flyout from "./Flyout.svelte";
  import type { Live } from "./live.svelte";

  const { live }: { live: Live } = $props();
  let open = $state(false);
  const disabled = $derived(browsing.away);

  function choose(work: () => Promise<void>) {
    open = false;
    void work();
  }
</script>

<Flyout label="Page menu" bind:open>
  {#snippet icon()}<Ellipsis size={16} />{/snippet}
  <button
    class="item"
    {disabled}
    onclick={() => {
      choose(() => finding.open());
    }}
  >
    <Search size={15} class="muted" />
    <span class="grow">Find in page</span>
    <span class="meta">{onMac() ? "⌘F" : "Ctrl+F"}</span>
  </button>
  <div class="zoom row" role="group" aria-label="Zoom">
    <ZoomIn size={15} class="muted" />
    <span class="grow">Zoom</span>
    <button class="icon-button" aria-label="Zoom out" title="Zoom out" {disabled} onclick={() => zoom(live, "out")}>
      <Minus size={15} />
    </button>
    <output>{live.tab?.zoom ?? 100}%</output>
    <button class="icon-button" aria-label="Zoom in" title="Zoom in" {disabled} onclick={() => zoom(live, "in")}>
      <Plus size={15} />
    </button>
  </div>
  <hr />
  <button
    class="item"
    aria-describedby="real-window-note"
    {disabled}
    onclick={() => {
      choose(() => order(live, { command: "open_real_window" }));
    }}
  >
    <AppWindow size={15} class="muted" />
    Open in a real window
  </button>
  <p id="real-window-note" class="meta">
    To sign in where a site refuses this tab. Every tab reloads afterwards, so send any open forms first.
  </p>
</Flyout>

<style>
  .item {
    display: flex;
    align-items: baseline;
    gap: 9px;
    width: 100%;
    padding: 6px 8px;
  }
  .item:hover:enabled {
    background: var(--sunken);
  }
  .item > :global(svg) {
    align-self: start;
    margin-top: 2px;
  }
  p {
    padding: 0 8px 4px 32px;
  }
  .zoom {
    gap: 0;
    padding-left: 8px;
  }
  .zoom > span {
    margin-left: 9px;
  }
  output {
    width: 44px;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  hr {
    margin: 5px -6px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
