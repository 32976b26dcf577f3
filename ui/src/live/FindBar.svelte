<!-- It lies over the page, since a row of its own would lay the page out anew. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronUp from "@lucide/svelte/icons/chevron-up";
  import X from "@lucide/svelte/icons/x";
  import { focusPicture } from "../parts";
  import { finding } from "./finding.svelte";

  const STEPS = [
    { name: "Previous match", Icon: ChevronUp, by: -1 },
    { name: "Next match", Icon: ChevronDown, by: 1 },
  ] as const;
  const none = $derived(finding.found?.total === 0);

  function close() {
    finding.close();
    focusPicture();
  }

  function key(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target instanceof HTMLInputElement) finding.step(event.shiftKey ? -1 : 1);
  }
</script>

<div class="find" role="search" aria-label="Find in page" onkeydowncapture={key}>
  <div class="row">
    <input
      id="find"
      aria-label="Find in page"
      placeholder="Find in page"
      spellcheck="false"
      autocomplete="off"
      bind:value={
        () => finding.text,
        (text: string) => {
          finding.text = text;
          finding.search();
        }
      }
    />
    <span class={["meta", { bad: none }]} role="status">
      {#if none}No matches{:else if finding.found}{finding.found.index + 1} of {finding.found.total}{/if}
    </span>
    {#each STEPS as { name, Icon, by } (name)}
      <button
        class="icon-button"
        aria-label={name}
        title={name}
        disabled={finding.text === ""}
        onclick={() => {
          finding.step(by);
        }}
      >
        <Icon size={16} />
      </button>
    {/each}
    <button class="icon-button" aria-label="Close find" title="Close find" onclick={close}><X size={15} /></button>
  </div>
  {#if finding.problem}<p class="bad prose" role="alert">{finding.problem}</p>{/if}
</div>

<style>
  .find {
    position: absolute;
    top: 8px;
    right: 22px;
    width: min(360px, 100% - 44px);
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  .row {
    gap: 0;
  }
  input {
    border-color: transparent;
  }
  span {
    flex: none;
    padding: 0 8px;
  }
  span.bad {
    color: var(--bad);
  }
  p {
    padding: 4px 10px;
  }
</style>
