<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import Globe from "@lucide/svelte/icons/globe";
  import House from "@lucide/svelte/icons/house";
  import Loader from "@lucide/svelte/icons/loader";
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import X from "@lucide/svelte/icons/x";
  import type { UserInput } from "../protocol";
  import type { Live } from "./live.svelte";

  const { live }: { live: Live } = $props();
  /** What the user is typing, which the page's own address must not overwrite. */
  let typed = $state<string>();
  let field: HTMLInputElement;

  const tabs = $derived(live.tab?.tabs ?? []);
  const buttons = $derived([
    { name: "Back", Icon: ArrowLeft, input: live.tab?.can_go_back && { kind: "back" } },
    { name: "Forward", Icon: ArrowRight, input: live.tab?.can_go_forward && { kind: "forward" } },
    { name: "Reload", Icon: RotateCw, input: live.home !== undefined && { kind: "reload" } },
    { name: "Practice site", Icon: House, input: live.home !== undefined && { kind: "open", address: live.home } },
  ] satisfies { name: string; Icon: unknown; input: UserInput | false | undefined }[]);

  function open(event: SubmitEvent) {
    event.preventDefault();
    if (field.value.trim() !== "") void live.deliver({ kind: "open", address: field.value.trim() });
    field.blur();
  }
</script>

<div class="toolbar">
  {#each buttons as { name, Icon, input } (name)}
    <button
      class="icon-button"
      aria-label={name}
      title={name}
      disabled={!input}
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
      placeholder="Enter an address"
      spellcheck="false"
      autocomplete="off"
      bind:this={field}
      bind:value={() => typed ?? live.tab?.url ?? "", (text: string) => (typed = text)}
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
        if (event.key === "Escape") field.blur();
      }}
    />
  </form>
  <!-- Here and not in a strip of their own, which would resize the page in the middle of a run. -->
  {#if tabs.length > 1}
    <div class="tabs" role="group" aria-label="Tabs">
      {#each tabs as tab, index (index)}
        <button
          class="tab clip"
          aria-current={tab.current}
          title={tab.url}
          onclick={() => live.deliver({ kind: "switch_tab", index })}
        >
          {tab.title || tab.url || "New tab"}
        </button>
      {/each}
      <button
        class="icon-button"
        aria-label="Close this tab"
        title="Close this tab"
        onclick={() => live.deliver({ kind: "close_tab" })}
      >
        <X size={15} />
      </button>
    </div>
  {/if}
</div>

<style>
  .toolbar,
  .tabs {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  .toolbar {
    flex: none;
    height: 46px;
    padding: 0 10px 0 8px;
    border-bottom: 1px solid var(--line);
  }
  form {
    position: relative;
    margin-left: 6px;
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
  .tabs {
    max-width: 50%;
    margin-left: 6px;
  }
  .tab {
    max-width: 140px;
    padding: 5px 9px;
    color: var(--muted);
  }
  .tab[aria-current="true"] {
    background: var(--hover);
    color: var(--ink);
  }
</style>
