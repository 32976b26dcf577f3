<!-- Which methods the steps needed, and what the runs cost, over time. -->
<script lang="ts">
  import { amount, count, percent } from "../format";
  import type { Interval, Method, Metrics } from "../protocol";
  import { METHOD } from "../run/wording";
  import Chart from "./Chart.svelte";
  import type { Plot } from "./plot";
  import Section from "./Section.svelte";
  import { dollars, interval, number, share } from "./wording";

  const { metrics }: { metrics: Metrics } = $props();
  const { timeline, grain, methods, cost, cost_alert } = $derived(metrics);
  const when = (start: number) => interval(start, grain, true);
  const intervals = $derived(
    timeline.map(({ start_ms }) => ({ short: interval(start_ms, grain), whole: when(start_ms) })),
  );
  const busy = $derived(timeline.filter(({ runs }) => runs > 0).toReversed());
  const shareIn = ({ methods }: Interval, wanted: Method) =>
    methods.find(({ method }) => method === wanted)?.share ?? null;

  const byMethod = $derived(
    methods.map(({ method, share: whole }) => ({
      name: method,
      colour: `--${method}`,
      shape: "bars" as const,
      values: timeline.map((it) => shareIn(it, method)),
      figure: share(whole),
      about: METHOD[method],
    })),
  );
  const methodPlot: Plot = $derived({ intervals, series: byMethod, shares: true, tick: percent, word: share });

  const byCost = $derived([
    {
      name: "Mean",
      colour: "--accent",
      shape: "bars" as const,
      values: timeline.map((it) => it.cost.mean_usd),
      figure: dollars(cost.mean_usd),
    },
    {
      name: "Highest",
      colour: "--muted",
      shape: "dots" as const,
      values: timeline.map((it) => it.cost.highest_usd),
      figure: dollars(cost.highest_usd),
    },
  ]);
  const limit = $derived(cost_alert ? { value: cost_alert.above_usd, colour: "--warn" } : undefined);
  const costPlot: Plot = $derived({ intervals, series: byCost, limit, tick: amount, word: dollars });
</script>

<div class="charts">
  {#if methods.length > 0}
    <Chart
      title="Steps by ladder method"
      plot={methodPlot}
      legend={byMethod}
      columns={["When", "Steps", ...methods.map(({ method }) => method)]}
      rows={busy.map((it) => [
        when(it.start_ms),
        number(it.steps),
        ...methods.map(({ method }) => share(shareIn(it, method) ?? 0)),
      ])}
    />
  {:else}
    <Section title="Steps by ladder method"><p class="muted">These runs ended before their first step.</p></Section>
  {/if}
  {#if cost.highest_usd}
    <Chart
      title="Cost a run"
      plot={costPlot}
      legend={[
        ...byCost,
        ...(limit
          ? [{ name: "Alert", colour: limit.colour, shape: "dashes" as const, figure: amount(limit.value) }]
          : []),
      ]}
      columns={["When", "Runs", "Mean", "Highest", "Price unknown"]}
      rows={busy.map(({ start_ms, runs, cost }) => [
        when(start_ms),
        number(runs),
        dollars(cost.mean_usd),
        dollars(cost.highest_usd),
        number(cost.unpriced),
      ])}
    />
  {:else}
    <Section title="Cost a run">
      <p class="muted">
        {#if cost.priced > 0}{count(cost.priced, "run")} cost nothing.{/if}
        {#if cost.unpriced > 0}The price of {count(cost.unpriced, "run")} is unknown. Add the model to prices.json in the
          data folder.{/if}
      </p>
    </Section>
  {/if}
</div>

<style>
  /* Cool for the methods that cost nothing, and warm for those that call a model. */
  .charts {
    --memory: #3560e4;
    --dom: #7fb0f5;
    --locator: #23a393;
    --model: #eda63a;
    --vision: #d9622b;
    --strategist: #a04bb8;
    --human: #8a91a0;
  }
  :global([data-theme="dark"]) .charts {
    --memory: #4f78f0;
    --dom: #9cc3fa;
    --strategist: #bd74d4;
  }
</style>
