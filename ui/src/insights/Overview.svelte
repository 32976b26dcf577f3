<!-- All the figures of one period. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { amount, count } from "../format";
  import type { Metrics, RunId, TransitionCount } from "../protocol";
  import Compare from "./Compare.svelte";
  import Failures from "./Failures.svelte";
  import Figures from "./Figures.svelte";
  import Section from "./Section.svelte";
  import Success from "./Success.svelte";
  import Timeline from "./Timeline.svelte";
  import Top from "./Top.svelte";
  import { dollars, number, outOf, priced, share, spaced, time } from "./wording";

  interface Props {
    metrics: Metrics;
    days: number | null;
    onopen: (title: string, runs: RunId[]) => void;
  }
  const { metrics, days, onopen }: Props = $props();
  const { runs, success, cost, cost_alert, savings, step_time, predictions, transitions } = $derived(metrics);
  const stopped = $derived(runs - success.of);
  const replays = (some: number) =>
    `${some < savings.replays ? `${number(some)} of ` : ""}${count(savings.replays, "replay")}`;
</script>

<section class="head stack" aria-label="Summary">
  <Figures
    figures={[
      {
        name: "Succeeded",
        value: share(success.share),
        basis: outOf(success, "run") + (stopped > 0 ? `, ${number(stopped)} more stopped` : ""),
      },
      { name: "Cost a run", value: dollars(cost.mean_usd), basis: priced(cost) },
      {
        name: "Cost in all",
        value: dollars(cost.total_usd),
        basis: cost.unpriced > 0 && cost.priced > 0 ? "where the price is known" : count(runs, "run"),
      },
    ]}
  />
  {#if cost_alert && cost_alert.runs.length > 0}
    {const above = $derived(`more than ${amount(cost_alert.above_usd)}`)}
    <button
      class="alert row"
      onclick={() => {
        onopen(`Runs that cost ${above}`, cost_alert.runs);
      }}
    >
      <TriangleAlert size={14} class="warn" />
      <span class="grow">{count(cost_alert.runs.length, "run")} cost {above}</span>
      <ChevronRight size={14} class="muted" />
    </button>
  {/if}
</section>

<Timeline {metrics} />

<Section title="Saved by replay">
  {#if savings.replays > 0}
    <Figures
      figures={[
        { name: "Money", value: dollars(savings.usd), basis: `in ${replays(savings.priced)}` },
        {
          name: "Time",
          value: savings.ms === null ? "Unknown" : `${time(Math.abs(savings.ms))}${savings.ms < 0 ? " slower" : ""}`,
          basis: `in ${replays(savings.measured)}`,
        },
      ]}
    />
    <p class="meta">
      Each replay is measured against the run that taught its workflow. One that fails only spends.
      {#if savings.measured < savings.replays}
        A workflow that was recorded, imported or edited has no such run, and nor has one whose run is deleted.
      {/if}
      {#if savings.priced < savings.measured}Money is counted only where both prices are known.{/if}
    </p>
  {:else}
    <p class="muted">Nothing was replayed. Run a saved workflow, or repeat a goal that a model has solved.</p>
  {/if}
</Section>

<Failures failures={metrics.failures} {onopen} />

{#if step_time}
  <Success title="Success by action" rates={metrics.by_action} word={spaced} />
  {#if metrics.by_site.length > 0}<Success title="Success by site" rates={metrics.by_site} />{/if}
  <Section title="Step time">
    {#snippet aside()}<span class="meta">{count(metrics.steps, "step")}, without waits for you</span>{/snippet}
    <Figures
      figures={[
        { name: "p50", value: time(step_time.p50_ms), basis: "half are faster" },
        { name: "p95", value: time(step_time.p95_ms), basis: "1 in 20 is slower" },
        { name: "p99", value: time(step_time.p99_ms), basis: "1 in 100 is slower" },
      ]}
    />
  </Section>
{/if}

<Compare {days} variants={metrics.variants} />

<Section title="Prediction accuracy">
  {#if predictions.first.of + predictions.executed.of > 0}
    <Figures
      figures={[
        { name: "Right first", value: share(predictions.first.share), basis: outOf(predictions.first, "step") },
        {
          name: "Right within three",
          value: share(predictions.top_three.share),
          basis: outOf(predictions.top_three, "step"),
        },
        {
          name: "Taken and verified",
          value: share(predictions.executed.share),
          basis: predictions.executed.of > 0 ? outOf(predictions.executed, "step") : "none was taken",
        },
      ]}
    />
  {:else}
    <p class="muted">Nothing was predicted. Tiller begins to once it has seen a site before.</p>
  {/if}
</Section>

<Section title="Top transitions">
  {#if transitions.length > 0}
    <Top label="Top transitions" items={transitions}>
      {#snippet row({ site, from, to, count: times, share: part }: TransitionCount)}
        <div class="transition">
          <p class="prose">{from} <span class="muted">then</span> {to}</p>
          <p class="meta clip">{count(times, "time")} · {share(part)} of what came next · {site}</p>
        </div>
      {/snippet}
    </Top>
  {:else}
    <p class="muted">No run took two actions in a row.</p>
  {/if}
</Section>

<style>
  .head {
    gap: 12px;
    padding: 12px 16px 14px;
  }
  .alert {
    padding: 6px 8px 6px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  .alert:hover {
    background: var(--sunken);
  }
  .transition {
    padding: 3px 0;
  }
</style>
