<script lang="ts">
  import HistoryIcon from "@lucide/svelte/icons/history";
  import Loader from "@lucide/svelte/icons/loader";
  import Search from "@lucide/svelte/icons/search";
  import { untrack } from "svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import { cost, count, moment } from "../format";
  import Problem from "../Problem.svelte";
  import type { RunSummary } from "../protocol";
  import { STATUS } from "../run/wording";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import PastRun from "./PastRun.svelte";

  const PAGE = 50;
  const { conversation, onreuse }: { conversation: Conversation; onreuse: (goal: string) => void } = $props();
  const loading = new Task();
  let search = $state("");
  let limit = $state(PAGE);
  let found = $state.raw<RunSummary[]>();
  let opened = $state.raw<RunSummary>();

  // Also when a run starts or ends, and on the way back from one, which may have been deleted.
  const query = $derived({ search: search.trim() || null, limit, running: conversation.running, opened });
  $effect(() => {
    const asked = query;
    void untrack(() =>
      loading.run(async () => {
        const { runs } = await ask(
          { command: "list_runs", search: asked.search, offset: 0, limit: asked.limit },
          "runs",
        );
        if (asked === query) found = runs;
      }),
    );
  });
</script>

{#if opened}
  <PastRun summary={opened} {conversation} {onreuse} onclose={() => (opened = undefined)} />
{/if}
<div class="search" hidden={opened !== undefined}>
  <Search size={14} class="muted" />
  <input aria-label="Search past runs" placeholder="Search past runs" bind:value={search} />
</div>
<div class="scroll" hidden={opened !== undefined}>
  <Problem text={loading.problem} />
  <ol class="listing" aria-label="Past runs">
    {#each found ?? [] as summary (summary.run)}
      {const { result } = $derived(summary)}
      <li>
        <button onclick={() => (opened = summary)}>
          {#if result}
            {const { Icon, tone } = $derived(STATUS[result.status])}
            <Icon size={15} class={tone} />
          {:else}
            <Loader size={15} class="muted" />
          {/if}
          <span class="grow">
            <span class="goal">{summary.goal.trim().replaceAll(/\s*\n\s*/g, "; ") || "An empty goal"}</span>
            <span class="meta">
              {moment(summary.started_ms)} ·
              {result
                ? `${STATUS[result.status].word} · ${count(result.steps, "step")} · ${cost(result.cost_usd)}`
                : "Running"}
            </span>
          </span>
        </button>
      </li>
    {/each}
  </ol>
  {#if found?.length === 0}
    <div class="empty">
      <HistoryIcon size={22} />
      {#if search.trim()}<b>No run matches</b>Try fewer words.{:else}<b>No runs yet</b>Every goal is kept here, with its
        steps and screenshots.{/if}
    </div>
  {:else if found?.length === limit}
    <button class="button more" onclick={() => (limit += PAGE)}>Show older runs</button>
  {:else if !found && loading.busy}
    <div class="empty">Loading…</div>
  {/if}
</div>

<style>
  .search {
    position: relative;
    margin: 12px 12px 6px;
  }
  .search :global(svg) {
    position: absolute;
    top: 8px;
    left: 10px;
  }
  input {
    padding-left: 30px;
  }
  .scroll {
    padding: 0 8px 12px;
  }
  .goal {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .more {
    width: 100%;
    margin-top: 6px;
  }
</style>
