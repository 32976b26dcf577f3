<!-- A run in the list. With no summary it is still being fetched, and holds its place and the focus. -->
<script lang="ts">
  import Loader from "@lucide/svelte/icons/loader";
  import { cost, count, moment } from "../format";
  import type { RunSummary } from "../protocol";
  import { STATUS } from "../run/wording";

  const { summary, tabindex, onclick }: { summary?: RunSummary; tabindex: number; onclick: () => void } = $props();
  const result = $derived(summary?.result);
  const goal = $derived(
    summary?.goal
      .slice(0, 400)
      .trim()
      .replaceAll(/\s*\n\s*/g, "; "),
  );
  const facts = $derived(
    result
      ? [
          STATUS[result.status].word,
          count(result.steps, "step"),
          result.cost_usd !== 0 && cost(result.cost_usd),
          summary?.site,
        ]
      : ["Running"],
  );
</script>

<button {tabindex} {onclick} aria-label={summary ? undefined : "Loading"}>
  {#if summary}
    {const { Icon, tone } = $derived(result ? STATUS[result.status] : { Icon: Loader, tone: "muted" })}
    <Icon size={15} class={tone} />
    <span class="goal clip" title={goal}>{goal || "An empty goal"}</span>
    <span class="facts meta row">
      <span class="grow clip">{facts.filter(Boolean).join(" · ")}</span>
      <span>{moment(summary.started_ms)}</span>
    </span>
  {:else}
    <span class="goal blank"></span>
    <span class="facts blank"></span>
  {/if}
</button>

<style>
  button {
    display: grid;
    grid-template: 19px 17px / 15px 1fr;
    place-content: center stretch;
    align-items: center;
    gap: 0 9px;
    width: calc(100% - 12px);
    height: 100%;
    margin: 0 6px;
    padding: 0 8px;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--sunken);
  }
  .goal,
  .facts {
    grid-column: 2;
  }
  .blank {
    width: 70%;
    height: 9px;
    border-radius: 5px;
    background: var(--hover);
  }
  .facts.blank {
    width: 40%;
  }
</style>
