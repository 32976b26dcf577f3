<script lang="ts">
  import CircleDot from "@lucide/svelte/icons/circle-dot";
  import ImportIcon from "@lucide/svelte/icons/import";
  import Plus from "@lucide/svelte/icons/plus";
  import WorkflowIcon from "@lucide/svelte/icons/workflow";
  import type { Conversation } from "../chat/conversation.svelte";
  import { count, host } from "../format";
  import Problem from "../Problem.svelte";
  import ScheduleList from "../schedules/ScheduleList.svelte";
  import { getSchedules } from "../schedules/schedules.svelte";
  import { sentence } from "../transport";
  import Import from "./Import.svelte";
  import { getLibrary } from "./library.svelte";
  import Workflow from "./Workflow.svelte";

  const SEARCHABLE_FROM = 8;
  interface Props {
    conversation: Conversation;
    showing: boolean;
    /** The live tab's address, where a new workflow starts. */
    here: string | undefined;
  }
  const { conversation, showing, here }: Props = $props();
  const library = getLibrary();
  const schedules = getSchedules();
  let importing = $state(false);
  let search = $state("");

  const opened = $derived(library.opened === undefined ? undefined : library.find(library.opened));
  const found = $derived(
    library.workflows?.filter(({ name, goal, url }) =>
      [name, goal, url].some((text) => text?.toLowerCase().includes(search.trim().toLowerCase())),
    ),
  );
</script>

{#if library.editing}
  {const start = $derived(library.editing)}
  <!-- Loaded when it is wanted, since its YAML library would slow every start. -->
  {#await import("./editor/Editor.svelte") then { default: Editor }}
    <Editor {start} {conversation} {showing} />
  {:catch error}
    <Problem text={sentence(error)} />
  {/await}
{:else if opened}
  {#key opened.name}<Workflow workflow={opened} {conversation} />{/key}
{:else if importing}
  <Import onclose={() => (importing = false)} />
{:else}
  <div class="tools row">
    <button
      class="button"
      onclick={() => {
        library.create(here);
      }}
    >
      <Plus size={14} />New
    </button>
    <button class="button" disabled={conversation.busy} onclick={() => conversation.record()}>
      <CircleDot size={14} />Record
    </button>
    <button class="button" onclick={() => (importing = true)}><ImportIcon size={14} />Import</button>
    {#if search || (library.workflows?.length ?? 0) >= SEARCHABLE_FROM}
      <input aria-label="Search workflows" placeholder="Search" bind:value={search} />
    {/if}
  </div>
  <div class="scroll">
    <Problem text={library.loading.problem} />
    <ol class="listing" aria-label="Workflows">
      {#each found ?? [] as { name, url, steps, parameters } (name)}
        <li>
          <button onclick={() => (library.opened = name)}>
            <WorkflowIcon size={15} class="muted" />
            <div class="grow">
              <p class="clip"><b>{name}</b></p>
              <p class="meta clip">
                {[host(url), count(steps, "step"), parameters.map(({ label }) => label).join(", ")]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
            </div>
          </button>
        </li>
      {/each}
    </ol>
    {#if found?.length === 0}
      <div class="empty">
        <WorkflowIcon size={22} />
        {#if search.trim()}
          <b>No workflow matches</b>
        {:else}
          <b>No workflows yet</b>
          A workflow does a chore again with no model. Save a run that succeeded, record yourself doing it, or put a new one
          together.
        {/if}
      </div>
    {/if}
    <Problem text={schedules.problem} />
    {#if schedules.all.length > 0 && !search.trim()}
      <h3>Schedules</h3>
      <ScheduleList list={schedules.all} named />
    {/if}
  </div>
{/if}

<style>
  .tools {
    flex: none;
    flex-wrap: wrap;
    margin: 12px 12px 6px;
  }
  .tools input {
    flex: 1 0 120px;
    width: auto;
  }
  .scroll {
    padding: 0 8px 12px;
  }
  h3 {
    margin: 8px 8px 2px;
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
</style>
