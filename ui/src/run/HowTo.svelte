<script lang="ts">
  import { capital } from "../format";
  import type { HowToStep, RunId } from "../protocol";
  import Picture from "./Picture.svelte";

  const { run, steps }: { run: RunId; steps: HowToStep[] } = $props();
</script>

<section class="stack" aria-label="How to do it">
  <h3>How to do it</h3>
  <ol class="stack">
    {#each steps as step, index (index)}
      <li>
        <b>{index + 1}</b>
        <div class="grow">
          <p class="prose">{capital(step.text)}</p>
          {#if step.screenshot}<Picture
              {run}
              name={step.screenshot}
              mark={step.element}
              label="Step {index + 1}"
            />{/if}
        </div>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    margin: 10px 6px 4px;
  }
  li {
    display: flex;
    align-items: flex-start;
    gap: 8px;
  }
  b {
    width: 19px;
    border-radius: 10px;
    background: var(--accent-soft);
    color: var(--accent-ink);
    font-size: 11px;
    line-height: 19px;
    text-align: center;
  }
</style>
