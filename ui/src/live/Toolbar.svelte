<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import Globe from "@lucide/svelte/icons/globe";
  import House from "@lucide/svelte/icons/house";
  import Loader from "@lucide/svelte/icons/loader";
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import { focusPart, focusPicture } from "../parts";
  import type { UserInput } from "../protocol";
  import { isBlank } from "../tabs/page";
  import { browsing, zoom } from "./browsing.svelte";
  import Downloads from "./Downloads.svelte";
  import type { Live } from "./live.svelte";
  import PageMenu from "./PageMenu.svelte";

  const { live }: { live: Live } = $props();
  /** What the user is typing, which the page's own address must not overwrite. */
  let typed = $state<string>();
  let field: HTMLInputElement;

  const address = $derived(isBlank(live.tab?.url) ? "" : (live.tab?.url ?? ""));
  const buttons = $derived([
    { name: "Back", Icon: ArrowLeft, input: live.tab?.can_go_back && { kind: "back" } },
    { name: "Forward", Icon: ArrowRight, input: live.tab?.can_go_forward && { kind: "forward" } },
    { name: "Reload", Icon: RotateCw, input: live.home !== undefined && { kind: "reload" } },
    { name: "Practice site", Icon: House, input: live.home !== undefined && { kind: "open", address: live.home } },
  ] satisfies { name: string; Icon: unknown; input: UserInput | false | undefined }[]);

  function open(event: SubmitEvent) {
    event.preventDefault();
    if (field.value.trim() === "") return;
    void live.deliver({ kind: "open", address: field.value.trim() });
    focusPicture();
  }
</script>

<div class="toolbar">
  {#each buttons as { name, Icon, input } (name)}
    <button
      class="icon-button"
      aria-label={name}
      title={name}
      disabled={!input || browsing.away}
      onclick={() => input && live.deliver(input)}
    >
      <Icon size={16} />
    </button>
  {/each}
  <form class="grow" onsubmit={open}>
    <span>
      {#if live.tab?.loading}<Loader size={14} class="spin" />{:else}<Globe size={14} />{/if}
    </span>
    <input
      id="address"
      aria-label="Address"
      placeholder="Search or enter an address"
      spellcheck="false"
      autocomplete="off"
      bind:this={field}
      bind:value={() => typed ?? address, (text: string) => (typed = text)}
      onfocus={() => {
        field.select();
      }}
      onmousedown={(event) => {
        // The click would put a caret in place of the selection.
        if (document.activeElement === field) return;
        event.preventDefault();
        field.focus();
      }}
      onblur={() => (typed = undefined)}
      onkeydown={(event) => {
        if (event.key === "Escape") focusPart("page");
      }}
    />
  </form>
  {#if live.tab?.zoom}
    <button class="button small zoom" title="Reset the zoom" onclick={() => zoom(live, "reset")}>
      {live.tab.zoom}%
    </button>
  {/if}
  <Downloads />
  <PageMenu {live} />
</div>

<style>
  .toolbar {
    display: flex;
    align-items: center;
    gap: 2px;
    flex: none;
    height: 46px;
    padding: 0 10px 0 8px;
    border-bottom: 1px solid var(--line);
  }
  form {
    position: relative;
    margin: 0 6px;
  }
  form span {
    position: absolute;
    top: 8px;
    left: 10px;
    display: flex;
    color: var(--muted);
    pointer-events: none;
  }
  input {
    padding-left: 31px;
    border-color: transparent;
    border-radius: 8px;
    background: var(--sunken);
    text-overflow: ellipsis;
  }
  .zoom {
    margin-right: 4px;
    font-variant-numeric: tabular-nums;
  }
</style>
