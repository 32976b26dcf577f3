<!-- Which rows to run, of a sheet that has been run before. -->
<script lang="ts">
  import type { BatchRow, RowChoice, RowCounts } from "../protocol";
  import { tally } from "./batch.svelte";

  interface Props {
    counts: RowCounts;
    rows: BatchRow[];
    choice: RowChoice;
    again: number[];
  }
  let { counts, rows, choice = $bindable(), again = $bindable() }: Props = $props();
  const doubtful = $derived(rows.filter(({ number, state }) => state === "maybe_sent" || again.includes(number)));
</script>

<div class="card stack">
  <p><b>This sheet has been run before.</b><br /><span class="muted">{tally(counts)}</span></p>
  <select aria-label="Rows to run" bind:value={choice}>
    <option value="resume">Resume: the rows that are left</option>
    <option value="failed" disabled={counts.failed === 0}>Failed rows only</option>
    <option value="restart">All rows again</option>
  </select>
  {#if choice === "restart"}
    {#if counts.succeeded + counts.maybe_sent > 0}<p class="warn">Rows that were sent will be sent again.</p>{/if}
  {:else}
    {#each doubtful as { number } (number)}
      <label class="row">
        <input type="checkbox" value={number} bind:group={again} />Run row {number} too: I checked that it was not sent
      </label>
    {/each}
  {/if}
</div>
