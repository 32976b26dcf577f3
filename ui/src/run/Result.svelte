<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import { cost, count, duration } from "../format";
  import type { Attempt, RunResult } from "../protocol";
  import Attempts from "./Attempts.svelte";
  import { STATUS } from "./wording";

  /** `tabled` when the data is already shown as a table. */
  const { result, attempts, tabled }: { result: RunResult; attempts: Attempt[]; tabled: boolean } = $props();
  const { word, Icon, tone } = $derived(STATUS[result.status]);
  const answer = $derived.by(() => {
    if (typeof result.answer === "string") return result.answer;
    return result.answer === null || tabled ? "" : JSON.stringify(result.answer, null, 2);
  });
  const tokens = $derived(result.input_tokens + result.output_tokens);
  const calls = $derived(result.model_calls === 0 ? "no model calls" : count(result.model_calls, "model call"));
</script>

<section class="result stack" role="status" data-status={result.status}>
  <h3 class="row {tone}"><Icon size={15} />{word}</h3>
  {#if answer}<p class="answer prose">{answer}</p>{/if}
  {#if result.reason}<p class="prose">{result.reason}</p>{/if}
  {#if result.may_have_submitted}
    <p class="warn">Something may have been sent already. Check the site before you run this again.</p>
  {/if}
  {#each result.downloads as path, index (index)}
    <p class="row"><Download size={14} class="muted" /><span class="prose">{path}</span></p>
  {/each}
  <p class="meta">
    {count(result.steps, "step")} · {duration(result.duration_ms)} · {calls}
    {#if tokens > 0}· {count(tokens, "token")}{/if} · {cost(result.cost_usd)}
  </p>
  {#if attempts.length > 0}
    <details>
      <summary class="link">Other ladder attempts</summary>
      <Attempts {attempts} />
    </details>
  {/if}
</section>

<style>
  .result {
    gap: 5px;
    margin: 6px 0 10px;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  h3 {
    gap: 6px;
  }
  .answer {
    max-height: 340px;
    overflow: auto;
    font-size: 14px;
  }
  summary {
    width: fit-content;
    font-size: 12px;
  }
</style>
