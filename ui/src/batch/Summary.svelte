<script lang="ts">
  import FileSpreadsheet from "@lucide/svelte/icons/file-spreadsheet";
  import { cost, count, duration, modelCalls } from "../format";
  import type { RowChoice } from "../protocol";
  import type { EventOf } from "../run/run.svelte";
  import { ending, STATUS } from "../run/wording";
  import { tally } from "./batch.svelte";

  interface Props {
    summary: EventOf<"batch_finished">;
    /** Absent where the batch cannot be taken up again from here. */
    oncontinue: ((rows: RowChoice) => void) | undefined;
  }
  const { summary, oncontinue }: Props = $props();
  const { status, reason, counts, results } = $derived(summary);
  /** It stopped where it was asked to, after a first row. */
  const tried = $derived(summary.reason_code === "rows_left" && counts.failed + counts.maybe_sent === 0);
  const { word, Icon, tone } = $derived(tried ? { ...STATUS.succeeded, word: "So far, so good" } : ending(summary));
</script>

<section class="result stack" role="status" data-status={status}>
  <h3 class="row {tone}"><Icon size={15} />{word}</h3>
  <p class="answer">{tally(counts)}</p>
  {#if reason && !tried}<p class="prose">{reason}</p>{/if}
  {#if counts.maybe_sent > 0}
    <p class="warn">A row that may have been sent is not run again. Check it on the site.</p>
  {/if}
  {#if results}
    <p class="row"><FileSpreadsheet size={14} class="muted" /><span class="meta prose">{results}</span></p>
  {/if}
  <p class="meta">
    {count(summary.ran, "row")} · {duration(summary.duration_ms)} · {modelCalls(summary.model_calls)} ·
    {cost(summary.cost_usd)}
  </p>
  {#if oncontinue && summary.reason_code !== "dry_run" && counts.not_run + counts.failed > 0}
    <div class="row">
      {#if counts.not_run > 0}
        <button
          class="button small primary"
          onclick={() => {
            oncontinue("resume");
          }}
        >
          Run the rest
        </button>
      {/if}
      {#if counts.failed > 0}
        <button
          class="button small"
          onclick={() => {
            oncontinue("failed");
          }}
        >
          Failed rows only
        </button>
      {/if}
    </div>
  {/if}
</section>

<style>
  div {
    margin-top: 3px;
  }
</style>
