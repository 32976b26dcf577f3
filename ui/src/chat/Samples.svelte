<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import type { SampleGoal } from "../protocol";

  interface Props {
    title: string;
    samples: SampleGoal[];
    disabled: boolean;
    onpick: (sample: SampleGoal) => void;
  }
  const { title, samples, disabled, onpick }: Props = $props();
</script>

<section class="samples stack" aria-label="Sample goals">
  <h2 class="meta">{title}</h2>
  {#each samples as sample (sample.title)}
    <button
      class="row"
      {disabled}
      onclick={() => {
        onpick(sample);
      }}
    >
      <Play size={14} /><span>{sample.title}</span>
    </button>
  {/each}
</section>

<style>
  .samples {
    gap: 6px;
    margin: 8px 0;
  }
  h2 {
    padding: 0 6px;
  }
  button {
    gap: 10px;
    padding: 9px 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
    font-weight: 500;
  }
  button:hover {
    background: var(--sunken);
  }
  button :global(svg) {
    color: var(--accent-ink);
  }
</style>
