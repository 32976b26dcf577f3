<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import { amount, cost, count, duration, modelCalls } from "../format";
  import type { RunResult } from "../protocol";
  import Details from "./Details.svelte";
  import ExportDataset from "./ExportDataset.svelte";
  import { scrollable } from "./focus";
  import Learned from "./Learned.svelte";
  import type { Run } from "./run.svelte";
  import { ending } from "./wording";

  const { run, result }: { run: Run; result: RunResult } = $props();
  const { attempts } = $derived(run);
  const { word, Icon, tone } = $derived(ending(result));
  const answer = $derived.by(() => {
    if (typeof result.answer === "string") return result.answer;
    // Extracted data is already shown as a table.
    return result.answer === null || run.extracted ? "" : JSON.stringify(result.answer, null, 2);
  });
  const tokens = $derived(result.input_tokens + result.output_tokens);
  let open = $state(false);
  const outputs = $derived(Object.entries(result.outputs));
</script>

<section class="result stack" role="status" data-status={result.status}>
  <h3 class="row {tone}"><Icon size={15} />{word}</h3>
  {#if answer}<p class="answer prose" {@attach scrollable}>{answer}</p>{/if}
  {#if result.reason}<p class="prose">{result.reason}</p>{/if}
  {#if result.may_have_submitted}
    <p class="warn">Something may have been sent already. Check the site before you run this again.</p>
  {/if}
  {#if result.above_alert_usd !== undefined}
    <p class="warn">This run cost {cost(result.cost_usd)}, more than your alert of {amount(result.above_alert_usd)}.</p>
  {/if}
  {#if outputs.length > 0}
    <dl aria-label="Outputs" {@attach scrollable}>
      {#each outputs as [name, value] (name)}
        <dt class="muted prose">{name}</dt>
        <dd class="prose">{typeof value === "string" ? value : JSON.stringify(value, null, 2)}</dd>
      {/each}
    </dl>
  {/if}
  {#each result.downloads as path, index (index)}
    <p class="row"><Download size={14} class="muted" /><span class="prose">{path}</span></p>
  {/each}
  <p class="meta">
    {count(result.steps, "step")} · {duration(result.duration_ms)} · {modelCalls(result.model_calls)}
    {#if tokens > 0}· {count(tokens, "token")}{/if} · {cost(result.cost_usd)}
  </p>
  {#if attempts.length > 0}
    <details bind:open>
      <summary class="link">Other ladder attempts</summary>
      {#if open}<Details run={run.id} step={null} {attempts} />{/if}
    </details>
  {/if}
  {#if run.lesson ?? result.steps > 0}
    <div class="offers row">
      {#if run.lesson}<Learned {run} lesson={run.lesson} />{/if}
      {#if result.steps > 0}<ExportDataset run={run.id} />{/if}
    </div>
  {/if}
</section>

<style>
  .offers {
    flex-wrap: wrap;
    gap: 6px;
    margin-top: 3px;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(45%) 1fr;
    gap: 2px 12px;
    max-height: 240px;
    overflow: auto;
  }
  summary {
    width: fit-content;
    font-size: 12px;
  }
</style>
