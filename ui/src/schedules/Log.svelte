<!-- What became of a schedule's last times. -->
<script lang="ts">
  import CalendarX from "@lucide/svelte/icons/calendar-x";
  import Loader from "@lucide/svelte/icons/loader";
  import { moment } from "../format";
  import type { Firing, RunId } from "../protocol";
  import { STATUS } from "../run/wording";
  import { missedRuns } from "./wording";

  const { log, onopen }: { log: Firing[]; onopen: (run: RunId) => void } = $props();

  function look({ missed, result, waiting }: Firing) {
    if (missed) return { Icon: CalendarX, tone: "warn", word: `Missed ${missedRuns([missed])}` };
    if (result) return STATUS[result.status];
    return waiting
      ? { ...STATUS.needs_user, word: "Waiting for you" }
      : { Icon: Loader, tone: "muted", word: "Running" };
  }

  function why({ missed, result }: Firing) {
    if (!missed) return result?.reason;
    return `${missed.why.replaceAll("`", "")}${missed.count > 1 ? ` The last: ${moment(missed.until_ms)}.` : ""}`;
  }
</script>

{#snippet line(firing: Firing)}
  {const { Icon, tone, word } = $derived(look(firing))}
  <Icon size={15} class={tone} />
  <div class="grow">
    <p class="row"><span class="grow">{word}</span><span class="meta">{moment(firing.due_ms)}</span></p>
    {#if why(firing)}<p class="meta prose">{why(firing)}</p>{/if}
  </div>
{/snippet}

<!-- eslint-disable @typescript-eslint/no-confusing-void-expression -- it takes a snippet for a void function -->
<ol class="listing" aria-label="Last times">
  {#each log as firing, index (firing.run ?? index)}
    {const { run } = $derived(firing)}
    <li>
      {#if run === null}
        <div class="still">{@render line(firing)}</div>
      {:else}
        <button data-run={run} onclick={() => onopen(run)}>{@render line(firing)}</button>
      {/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    margin: -4px -8px 0;
  }
  .still {
    display: flex;
    gap: 9px;
    padding: 8px;
  }
</style>
