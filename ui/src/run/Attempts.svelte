<script lang="ts">
  import { cost, count, duration, percent } from "../format";
  import type { Attempt } from "../protocol";
  import { METHOD, QUESTION } from "./wording";

  const { attempts }: { attempts: Attempt[] } = $props();
  const TONE = { answered: "good", unsure: "warn", failed: "muted" };

  function price({ duration_ms, cost_usd, input_tokens, output_tokens }: Attempt): string {
    const tokens = input_tokens + output_tokens;
    return [duration(duration_ms), ...(tokens > 0 ? [count(tokens, "token")] : []), cost(cost_usd)].join(" · ");
  }
</script>

<ol class="attempts">
  {#each attempts as attempt, index (index)}
    <li>
      {#if attempt.question !== attempts[index - 1]?.question}<p class="question">{QUESTION[attempt.question]}</p>{/if}
      <p class="row">
        <b title={METHOD[attempt.method]}>{attempt.method}</b>
        <span class="grow {TONE[attempt.result]}">
          {attempt.result === "failed" ? "no answer" : attempt.result}{attempt.confidence === null
            ? ""
            : `, ${percent(attempt.confidence)}`}
        </span>
        <span class="meta">{price(attempt)}</span>
      </p>
      <p class="muted prose">{attempt.note}</p>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: flex;
    flex-direction: column;
    gap: 5px;
    font-size: 12px;
  }
  li > :not(.question) {
    padding-left: 10px;
  }
  .row {
    flex-wrap: wrap;
    gap: 0 6px;
  }
  .grow {
    flex: 1 0 auto;
  }
</style>
