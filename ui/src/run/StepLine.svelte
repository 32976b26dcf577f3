<!-- A step: one line until it is opened. -->
<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import Loader from "@lucide/svelte/icons/loader";
  import Minus from "@lucide/svelte/icons/minus";
  import { capital, cost, duration } from "../format";
  import type { RunId } from "../protocol";
  import Phases from "./Phases.svelte";
  import type { Step } from "./run.svelte";
  import { METHOD, METHODS, VERDICT } from "./wording";

  const { run, step, activity }: { run: RunId; step: Step; activity: "working" | "waiting" | "over" } = $props();
  let open = $state(false);

  const title = $derived(step.action?.description ?? step.reasoning?.intent);
  const price = $derived(step.verification ? step.verification.cost_usd : 0);
  // The dearest method that the step needed.
  const method = $derived(METHODS.findLast((name) => name === step.action?.method || name === step.reasoning?.method));
</script>

<details class="step unfolding" bind:open>
  <summary class="row">
    {#if step.verification}
      {const { Icon, tone, word } = $derived(VERDICT[step.verification.verdict])}
      <Icon size={14} class={tone} role="img" aria-label={word} />
    {:else if activity === "working"}
      <Loader size={14} class="spin" role="img" aria-label="Working" />
    {:else if activity === "waiting"}
      <Hand size={14} class="warn" role="img" aria-label="Waiting for you" />
    {:else}
      <Minus size={14} class="muted" role="img" aria-label="Not finished" />
    {/if}
    {#if title}
      <span class="grow clip">{capital(title)}</span>
    {:else if step.thinking}
      <span class="grow tail muted"><span>{step.thinking}</span></span>
    {:else}
      <span class="grow muted">{activity === "over" ? "No action was chosen" : "Deciding what to do…"}</span>
    {/if}
    <span class="meta row">
      {#if price !== 0}<span title={cost(price)}>{price === null ? "$?" : cost(price)}</span>{/if}
      {#if method}<span class="method" title={METHOD[method]}>{method}</span>{/if}
      <span class="time">{step.verification && duration(step.verification.duration_ms)}</span>
    </span>
  </summary>
  {#if open}<Phases {run} {step} />{/if}
</details>

<style>
  .meta {
    gap: 6px;
  }
  .method {
    padding: 0 5px;
    border: 1px solid var(--line);
    border-radius: 4px;
    font-size: 11px;
  }
  .time {
    min-width: 47px;
    text-align: right;
  }
  /* The newest words stay in sight, and the line keeps its height. */
  .tail {
    display: flex;
    justify-content: flex-end;
    overflow: hidden;
  }
  .tail span {
    flex: 1 0 auto;
    white-space: nowrap;
  }
</style>
