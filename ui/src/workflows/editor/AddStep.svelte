<!-- The kinds of step that can be added at one place. -->
<script lang="ts">
  import Crosshair from "@lucide/svelte/icons/crosshair";
  import { add } from "./arrange";
  import { getDraft } from "./draft.svelte";
  import { pickNew } from "./pick";
  import type { Slot } from "./steps";
  import { KIND } from "./wording";

  const { at, onclose }: { at: Slot; onclose: () => void } = $props();
  const draft = getDraft();
  const opener = document.activeElement;

  function choose(work?: (slot: Slot) => Promise<void>) {
    const slot = at;
    if (opener instanceof HTMLElement) opener.focus();
    onclose();
    void work?.(slot);
  }

  function enter(menu: HTMLElement) {
    menu.querySelector("button")?.focus();
    menu.scrollIntoView({ block: "nearest" });
    menu.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      choose();
    });
  }
</script>

<div class="row wrap" role="group" aria-label="Kind of step" {@attach enter}>
  {#each Object.values(KIND) as { word, Icon, blank }, nth (word)}
    <button
      class="button small"
      onclick={() => {
        choose((slot) => add(draft, slot, blank));
      }}
    >
      <Icon size={13} class="muted" />{word}
    </button>
    {#if nth === 0}
      <button
        class="button small"
        onclick={() => {
          choose((slot) => pickNew(draft, slot));
        }}
      >
        <Crosshair size={13} class="muted" />Pick in the tab
      </button>
    {/if}
  {/each}
</div>

<style>
  .row {
    gap: 5px;
    padding: 3px 8px 8px;
  }
</style>
