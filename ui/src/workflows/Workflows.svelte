<script lang="ts">
  import CircleDot from "@lucide/svelte/icons/circle-dot";
  import Import from "@lucide/svelte/icons/import";
  import WorkflowIcon from "@lucide/svelte/icons/workflow";
  import type { Conversation } from "../chat/conversation.svelte";
  import { count, host } from "../format";
  import Problem from "../Problem.svelte";
  import Editor from "./Editor.svelte";
  import { getLibrary } from "./library.svelte";
  import Workflow from "./Workflow.svelte";

  const SEARCHABLE_FROM = 8;
  const { conversation }: { conversation: Conversation } = $props();
  const library = getLibrary();
  let importing = $state(false);
  let search = $state("");

  const opened = $derived(library.opened === undefined ? undefined : library.find(library.opened));
  const found = $derived(
    library.workflows?.filter(({ name, goal, url }) =>
      [name, goal, url].some((text) => text?.toLowerCase().includes(search.trim().toLowerCase())),
    ),
  );
</script>

{#if opened}
  {#key opened.name}<Workflow workflow={opened} {conversation} />{/key}
{:else if importing}
  <Editor onclose={() => (importing = false)} />
{:else}
  <div class="tools row">
    <button class="button" disabled={conversation.busy} onclick={() => conversation.record()}>
      <CircleDot size={14} />Record
    </button>
    <button class="button" onclick={() => (importing = true)}><Import size={14} />Import</button>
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
          A workflow does a chore again with no model. Save a run that succeeded, or record yourself doing it.
        {/if}
      </div>
    {/if}
  </div>
{/if}

<style>
  .tools {
    flex: none;
    margin: 12px 12px 6px;
  }
  .scroll {
    padding: 0 8px 12px;
  }
</style>
