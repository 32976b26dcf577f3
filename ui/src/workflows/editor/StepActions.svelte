<!-- What can be done to the selected steps. -->
<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import Copy from "@lucide/svelte/icons/copy";
  import Play from "@lucide/svelte/icons/play";
  import Plus from "@lucide/svelte/icons/plus";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import Ungroup from "@lucide/svelte/icons/ungroup";
  import AddStep from "./AddStep.svelte";
  import { duplicate, remove, shift, unwrap, wrap, type Block } from "./arrange";
  import { getDraft } from "./draft.svelte";
  import { kindOf, long, nextSlot, type Span } from "./steps";
  import Tool from "./Tool.svelte";
  import { getTrial } from "./trial.svelte";
  import { KIND } from "./wording";

  const BLOCKS: Block[] = ["for_each", "repeat", "if"];
  const { span }: { span: Span } = $props();
  const [draft, trial] = [getDraft(), getTrial()];
  const kind = $derived(kindOf(long(draft.file.at([...span.list, span.index]))));
  let adding = $state(false);
</script>

<div class="actions row wrap" role="group" aria-label="Selected steps">
  <button
    class="button small"
    title="Do it in the tab now. Nothing is saved."
    disabled={!trial.possible}
    onclick={() => trial.begin()}
  >
    <Play size={11} fill="currentColor" />Try
  </button>
  <span class="meta">Wrap in</span>
  {#each BLOCKS as block (block)}
    {const word = $derived(block === "repeat" ? "Repeat" : KIND[block].word)}
    <button class="button small" aria-label="Wrap in {word}" onclick={() => wrap(draft, block)}>{word}</button>
  {/each}
  <div class="tools">
    {#if span.count === 1 && BLOCKS.some((block) => block === kind)}
      <Tool label="Unwrap its steps" Icon={Ungroup} onclick={() => unwrap(draft)} />
    {/if}
    <Tool
      label="Move up"
      keys="Alt+↑"
      Icon={ArrowUp}
      disabled={!nextSlot(draft.file, span, -1)}
      onclick={() => shift(draft, -1, false, "[aria-label='Move up']")}
    />
    <Tool
      label="Move down"
      keys="Alt+↓"
      Icon={ArrowDown}
      disabled={!nextSlot(draft.file, span, 1)}
      onclick={() => shift(draft, 1, false, "[aria-label='Move down']")}
    />
    <Tool label="Add a step below" Icon={Plus} onclick={() => (adding = !adding)} />
    <Tool label="Duplicate" keys="Mod+D" Icon={Copy} onclick={() => duplicate(draft)} />
    <Tool label="Delete" keys="Delete" Icon={Trash2} onclick={() => remove(draft)} />
  </div>
</div>
{#if adding}
  <AddStep at={{ list: span.list, index: span.index + span.count }} onclose={() => (adding = false)} />
{/if}

<style>
  .actions {
    gap: 4px;
    padding: 5px 5px 5px 10px;
    border-top: 1px solid var(--line);
  }
  .actions .button {
    padding: 0 7px;
  }
  .meta {
    margin: 0 2px 0 6px;
  }
  .tools {
    display: flex;
    margin-left: auto;
  }
</style>
