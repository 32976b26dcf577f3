<!-- One saved workflow: running it, its steps and revisions, and taking it elsewhere. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import { untrack } from "svelte";
  import BatchSetup from "../batch/BatchSetup.svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import Heading from "../Heading.svelte";
  import NameForm from "../NameForm.svelte";
  import Problem from "../Problem.svelte";
  import type { WorkflowFormat, WorkflowSummary } from "../protocol";
  import { getSchedules } from "../schedules/schedules.svelte";
  import WorkflowSchedules from "../schedules/WorkflowSchedules.svelte";
  import { Task } from "../task.svelte";
  import { ask, send } from "../transport";
  import { getLibrary, type Shown } from "./library.svelte";
  import Revisions from "./Revisions.svelte";
  import RunForm from "./RunForm.svelte";
  import Steps from "./Steps.svelte";
  import Switch from "../Switch.svelte";

  const { workflow, conversation }: { workflow: WorkflowSummary; conversation: Conversation } = $props();
  const { name, revision, saved_ms } = $derived(workflow);
  const library = getLibrary();
  const schedules = getSchedules();
  const also = $derived(schedules.of(name).length > 0 ? "Its schedules are paused, and stay in the list." : undefined);
  const [loading, deleting, exporting] = [new Task(), new Task(), new Task()];
  let shown = $state.raw<Shown>();
  let renaming = $state(false);
  let way = $state("Once");
  let exported = $state<string>();

  const version = $derived(`${revision} ${saved_ms}`);
  $effect(() => {
    const asked = version;
    void untrack(() =>
      loading.run(async () => {
        const reply = await ask({ command: "show_workflow", name }, "workflow");
        if (asked === version) shown = reply;
      }),
    );
  });

  async function rename(to: string) {
    if (to !== name) await library.rename(name, to);
    renaming = false;
  }

  const remove = () =>
    deleting.run(async () => {
      await send({ command: "delete_workflow", name });
      library.opened = undefined;
      await library.load();
    });

  const download = (format: WorkflowFormat) =>
    exporting.run(async () => {
      exported = undefined;
      exported = (await ask({ command: "download_workflow", name, format }, "saved")).path;
    });
</script>

<Heading
  title={name}
  back="All workflows"
  onback={() => (library.opened = undefined)}
  deletion={{ thing: "workflow", also, run: remove }}
>
  <button class="icon-button" aria-label="Rename workflow" title="Rename" onclick={() => (renaming = true)}>
    <Pencil size={15} />
  </button>
</Heading>
<div class="scroll workflow">
  <section class="stack">
    {#if renaming}
      <NameForm {name} action="Rename" onsave={rename} oncancel={() => (renaming = false)} />
    {/if}
    <Problem text={deleting.problem ?? loading.problem} />
    {#if workflow.url}<p class="meta clip" title={workflow.url}>Starts at {workflow.url}</p>{/if}
    <Switch label="How to run it" choices={["Once", "For each row of a spreadsheet"]} bind:chosen={way} />
    <div hidden={way !== "Once"}><RunForm {workflow} {conversation} /></div>
    <div hidden={way === "Once"}><BatchSetup {workflow} {conversation} /></div>
  </section>
  <section class="stack"><WorkflowSchedules {workflow} /></section>
  {#if shown}
    {const current = $derived(shown)}
    <section class="stack">
      <div class="row">
        <h3 class="grow">Steps</h3>
        <button
          class="button small"
          onclick={() => {
            library.edit(current);
          }}
        >
          Edit
        </button>
      </div>
      <Steps steps={shown.steps} />
    </section>
    <section class="stack">
      <h3>Revisions</h3>
      <Revisions {workflow} />
    </section>
    <section class="stack">
      <div class="row">
        <h3 class="grow">Export</h3>
        <button class="button small" disabled={exporting.busy} onclick={() => download("file")}>Workflow file</button>
        <button class="button small" disabled={exporting.busy} onclick={() => download("playwright")}>
          Playwright test
        </button>
      </div>
      {#if exported}<p class="meta prose" role="status">Saved to {exported}</p>{/if}
      <Problem text={exporting.problem} />
    </section>
  {/if}
</div>

<style>
  section {
    padding: 14px 16px;
    border-top: 1px solid var(--line);
  }
  section:first-child {
    gap: 10px;
    padding-top: 2px;
    border: 0;
  }
</style>
