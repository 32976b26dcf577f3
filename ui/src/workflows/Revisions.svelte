<!-- A workflow's revisions, newest first. Each opens into what it changed. -->
<script lang="ts">
  import Bandage from "@lucide/svelte/icons/bandage";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { untrack } from "svelte";
  import { capital, moment } from "../format";
  import Problem from "../Problem.svelte";
  import type { Revision, WorkflowSummary } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import Changes from "./Changes.svelte";
  import { getLibrary } from "./library.svelte";

  /** How a run's note of a heal begins. */
  const HEAL = /(^| )Step \d\S*: /;
  const { workflow }: { workflow: WorkflowSummary } = $props();
  const { name, revision, saved_ms } = $derived(workflow);
  const library = getLibrary();
  const [loading, going] = [new Task(), new Task()];
  let revisions = $state.raw<Revision[]>();
  let opened = $state<number>();

  $effect(() => {
    const asked = saved_ms;
    void untrack(() =>
      loading.run(async () => {
        const reply = await ask({ command: "show_workflow", name }, "workflow");
        if (asked === saved_ms) revisions = reply.revisions;
      }),
    );
  });

  const restore = (number: number) =>
    going.run(() =>
      library
        .save({ command: "restore_revision", revision: number, over: { name, revision, saved_ms } })
        .catch(async (error: unknown) => {
          await library.load();
          throw error;
        }),
    );
</script>

<Problem text={going.problem ?? loading.problem} />
{#if !revisions && loading.busy}<p class="meta">Loading…</p>{/if}
<ol aria-label="Revisions">
  {#each revisions ?? [] as { number, saved_ms, note }, index (number)}
    {const earlier = $derived(revisions?.[index + 1])}
    <li>
      <button
        class="revision"
        aria-expanded={opened === number}
        onclick={() => (opened = opened === number ? undefined : number)}
      >
        <ChevronRight size={14} class="muted" />
        <span class="grow">
          <span class="prose">{capital(note)}</span>
          <span class="meta">Revision {number} · {moment(saved_ms)}{number === revision ? " · in use" : ""}</span>
        </span>
        {#if HEAL.test(note)}<span class="heal meta"><Bandage size={12} />Healed</span>{/if}
      </button>
      {#if opened === number}
        <div class="stack">
          {#if earlier}
            <Changes {name} from={earlier.number} to={number} />
          {:else}
            <p class="meta">This is the earliest that is kept.</p>
          {/if}
          {#if number !== revision}
            <button class="button small" disabled={going.busy} onclick={() => restore(number)}>
              Go back to revision {number}
            </button>
          {:else if earlier}
            <button
              class="button small"
              disabled={going.busy}
              onclick={() => going.run(() => library.undo(name, number))}
            >
              Undo
            </button>
          {/if}
        </div>
      {/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    margin: 0 -4px;
  }
  .revision {
    display: flex;
    gap: 6px;
    width: 100%;
    padding: 5px 6px 5px 2px;
  }
  .revision:hover {
    background: var(--sunken);
  }
  .revision > :global(svg) {
    margin-top: 2px;
  }
  [aria-expanded="true"] > :global(svg) {
    transform: rotate(90deg);
  }
  .grow > span {
    display: block;
  }
  .heal {
    display: flex;
    flex: none;
    align-items: center;
    gap: 4px;
    height: 19px;
  }
  .stack {
    padding: 2px 4px 10px 22px;
  }
  .button {
    align-self: flex-start;
  }
</style>
