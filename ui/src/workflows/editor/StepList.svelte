<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import AddStep from "./AddStep.svelte";
  import { stroll } from "./arrange";
  import { getDraft } from "./draft.svelte";
  import { drag } from "./drag.svelte";
  import { list, same, type Path } from "./file";
  import Step from "./Step.svelte";
  import { long } from "./steps";

  const { path, label }: { path: Path; label: string } = $props();
  const draft = getDraft();
  const steps = $derived(list(draft.file.at(path)));
  const dropAt = $derived(drag.over && same(drag.over.list, path) ? drag.over.index : -1);
  let adding = $state(false);
</script>

<ol aria-label={label}>
  {#each steps as step, index (index)}
    <li class={{ drop: dropAt === index }}><Step path={[...path, index]} step={long(step)} /></li>
  {/each}
</ol>
<div class={{ drop: dropAt === steps.length }}>
  <button
    class="add more"
    data-path={path.join(".")}
    aria-label={path.length > 1 ? `Add a step: ${label}` : undefined}
    aria-expanded={adding}
    onkeydown={stroll}
    onclick={(event) => {
      event.currentTarget.focus();
      adding = !adding;
    }}
  >
    <Plus size={12} />Add a step
  </button>
  {#if adding}<AddStep at={{ list: path, index: steps.length }} onclose={() => (adding = false)} />{/if}
</div>

<style>
  .drop {
    position: relative;
  }
  .drop::before {
    content: "";
    position: absolute;
    inset: -1px 0 auto;
    z-index: 1;
    height: 2px;
    border-radius: 1px;
    background: var(--accent);
  }
  div > .add {
    margin: 1px 0 1px 10px;
  }
</style>
