<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { count } from "../format";
  import type { FailureGroup, Failures, RunId } from "../protocol";
  import Section from "./Section.svelte";
  import Switch from "../Switch.svelte";
  import Top from "./Top.svelte";
  import { cause } from "./wording";

  const WAYS = ["Cause", "Site", "Workflow step"] as const;
  const { failures, onopen }: { failures: Failures; onopen: (title: string, runs: RunId[]) => void } = $props();
  let way = $state<(typeof WAYS)[number]>("Cause");
  const { groups, none } = $derived(
    {
      Cause: { groups: failures.by_cause.map((it) => ({ ...it, name: cause(it.name) })), none: "No run failed." },
      Site: { groups: failures.by_site, none: "No run failed on a site." },
      "Workflow step": { groups: failures.by_step, none: "No workflow failed at one of its steps." },
    }[way],
  );
</script>

<Section title="Failures">
  {#snippet aside()}
    {#if failures.by_cause.length > 0}<Switch label="Group failures by" choices={WAYS} bind:chosen={way} />{/if}
  {/snippet}
  {#if groups.length > 0}
    <Top label="Failures by {way.toLowerCase()}" items={groups}>
      {#snippet row({ name, runs, reason }: FailureGroup)}
        <button
          class="row"
          onclick={() => {
            onopen(name, runs);
          }}
        >
          <span class="grow">
            <span class="clip">{name}</span>
            <span class="clip meta" title={reason}>{reason}</span>
          </span>
          <span class="meta">{count(runs.length, "run")}</span>
          <ChevronRight size={14} class="muted" />
        </button>
      {/snippet}
    </Top>
  {:else}
    <p class="muted">{none}</p>
  {/if}
</Section>

<style>
  button {
    width: calc(100% + 16px);
    margin: 0 -8px;
    padding: 4px 8px;
  }
  button:hover {
    background: var(--sunken);
  }
  .clip {
    display: block;
  }
  button > .meta {
    flex: none;
  }
</style>
