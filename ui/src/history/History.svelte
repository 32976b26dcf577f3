<script lang="ts">
  import HistoryIcon from "@lucide/svelte/icons/history";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { tick, untrack } from "svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import { count } from "../format";
  import Problem from "../Problem.svelte";
  import type { RunId } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import { everything, filterOf } from "./choice";
  import Filters from "./Filters.svelte";
  import { Listing } from "./listing.svelte";
  import PastRun from "./PastRun.svelte";
  import RunLine from "./RunLine.svelte";
  import Windowed from "./Windowed.svelte";

  const LINE_HEIGHT = 50;
  interface Props {
    conversation: Conversation;
    /** How many tabs are busy. */
    going: number;
    onreuse: (goal: string) => void;
  }
  const { conversation, going, onreuse }: Props = $props();
  const [listing, naming] = [new Listing(), new Task()];
  let choice = $state(everything());
  let sites = $state.raw<string[]>([]);
  let opened = $state<RunId>();
  let active = $state(0);
  let page = $state<HTMLElement>();
  let list = $state<{ focus: () => Promise<void> }>();

  const filter = $derived(filterOf(choice));
  const { found } = $derived(listing);
  const asked = $derived(found?.filter);
  const narrowed = $derived(Object.values<unknown>({ ...asked }).some((part) => part !== undefined));

  $effect(() => {
    const wanted = filter;
    untrack(() => {
      active = 0;
      listing.search(wanted);
    });
  });

  // Also when a run starts or ends here.
  const turn = $derived({ running: conversation.running, going, refresh });
  $effect(() => void untrack(turn.refresh));

  async function refresh() {
    const name = async () => ({ sites } = await ask({ command: "list_run_sites" }, "run_sites"));
    await Promise.all([listing.load(), naming.run(name)]);
  }

  /** The run may have been deleted. */
  async function close() {
    opened = undefined;
    await refresh();
    await (list ? list.focus() : focusSearch());
  }

  async function focusSearch() {
    await tick();
    page?.querySelector("input")?.focus();
  }

  function clear() {
    choice = everything();
    void focusSearch();
  }
</script>

<!-- Another Tiller program may have run something while this window was behind. -->
<svelte:window onfocus={refresh} />

<div class="history pile">
  {#if opened}
    <div>
      {#key opened}<PastRun id={opened} {conversation} {onreuse} onclose={close} />{/key}
    </div>
  {/if}
  <!-- It keeps its size while a run is open, and so its place in the list. -->
  <div class={{ behind: opened }} bind:this={page}>
    <Filters bind:choice {sites} ondown={() => list?.focus()} />
    <div class="tally row">
      <span class="meta grow" role="status">{found?.total ? count(found.total, "run") : ""}</span>
      {#if narrowed && found?.total}<button class="link" onclick={clear}>Clear filters</button>{/if}
    </div>
    {#if listing.task.problem ?? naming.problem}
      <div class="empty">
        <Problem text={listing.task.problem ?? naming.problem} />
        <button class="button" onclick={refresh}>Try again</button>
      </div>
    {:else if !found}
      <div class="empty">Loading…</div>
    {:else if found.total > 0}
      <div class="list">
        {#key asked}
          <Windowed
            label="Past runs"
            count={found.total}
            size={LINE_HEIGHT}
            bind:active
            bind:this={list}
            onsight={(first: number) => {
              listing.sight(first);
            }}
          >
            {#snippet item(index: number, tabindex: number)}
              <RunLine
                summary={listing.at(index)}
                {tabindex}
                onclick={() => {
                  active = index;
                  opened = listing.at(index)?.run;
                }}
              />
            {/snippet}
          </Windowed>
        {/key}
      </div>
    {:else if narrowed}
      <div class="empty">
        <SearchX size={22} /><b>No run matches</b>Try fewer words, or a wider filter.
        <button class="button small" onclick={clear}>Clear filters</button>
      </div>
    {:else}
      <div class="empty">
        <HistoryIcon size={22} /><b>No runs yet</b>Every goal is kept here, with its steps and screenshots.
      </div>
    {/if}
  </div>
</div>

<style>
  .tally {
    flex: none;
    height: 30px;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
    font-size: 11.5px;
  }
  .list {
    flex: 1;
    min-height: 0;
    padding-top: 4px;
  }
</style>
