<!-- A batch's rows: one line for each that has finished, and how long the others will take. -->
<script lang="ts">
  import { roughly } from "../format";
  import type { Batch } from "./batch.svelte";
  import RowLine from "./RowLine.svelte";

  /** More would slow every row down. The results file and the history have them all. */
  const MOST_LINES = 500;
  const { batch, going }: { batch: Batch; going: boolean } = $props();
  const { finished, total } = $derived(batch);
  const left = $derived(finished.at(-1)?.left_ms);
</script>

<section class="progress stack" aria-label="Progress">
  <div class="row">
    <b class="grow">{finished.length.toLocaleString("en")} of {total.toLocaleString("en")} done</b>
    {#if going && left !== undefined && finished.length < total}<span class="meta">{roughly(left)} left</span>{/if}
  </div>
  <div class="bar" role="progressbar" aria-label="Rows done" aria-valuemax={total} aria-valuenow={finished.length}>
    <div style:width="{(100 * finished.length) / total}%"></div>
  </div>
  {#if finished.length > 0}
    <div class="lines">
      <div>
        {#if finished.length > MOST_LINES}<p class="meta">The earlier rows are in the results file.</p>{/if}
        {#each finished.slice(-MOST_LINES) as row (row.row_run)}
          <RowLine {row} values={batch.values.get(row.row) ?? []} />
        {/each}
      </div>
    </div>
  {/if}
</section>

<style>
  .progress {
    gap: 6px;
    margin: 6px 0;
  }
  .row,
  .bar {
    margin: 0 6px;
  }
  .bar {
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--hover);
  }
  .bar div {
    height: 100%;
    background: var(--accent);
  }
  /* Reversed, so that it stays scrolled to the newest row. */
  .lines {
    display: flex;
    flex-direction: column-reverse;
    max-height: 196px;
    overflow: hidden auto;
  }
  .lines:has(:global([open])) {
    max-height: 60vh;
  }
</style>
