<!-- One saved workflow: running it, its steps and revisions, and taking it elsewhere. -->
<script lang="ts">
  import Pencil from "@lucide/svelte/icons/pencil";
  import { untrack } from "svelte";
  import BatchSetup from "../batch/BatchSetup.svelte";
  import type { Conversation } from "../chat/conversation.svelte";
  import { capital, moment } from "../format";
  import Heading from "../Heading.svelte";
  import NameForm from "../NameForm.svelte";
  import Problem from "../Problem.svelte";
  import type { WorkflowFormat, WorkflowSummary } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask, send } from "../transport";
  import Editor from "./Editor.svelte";
  import { getLibrary, type Shown } from "./library.svelte";
  import RunForm from "./RunForm.svelte";
  import Steps from "./Steps.svelte";

  const { workflow, conversation }: { workflow: WorkflowSummary; conversation: Conversation } = $props();
  const { name, revision, saved_ms } = $derived(workflow);
  const library = getLibrary();
  const [loading, deleting, undoing, exporting] = [new Task(), new Task(), new Task(), new Task()];
  let shown = $state.raw<Shown>();
  let doing = $state<"renaming" | "editing">();
  let batch = $state(false);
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
    doing = undefined;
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

{#if doing === "editing" && shown}
  <Editor saved={{ name, text: shown.text }} onclose={() => (doing = undefined)} />
{:else}
  <Heading
    title={name}
    back="All workflows"
    onback={() => (library.opened = undefined)}
    deletion={{ thing: "workflow", run: remove }}
  >
    <button class="icon-button" aria-label="Rename workflow" title="Rename" onclick={() => (doing = "renaming")}>
      <Pencil size={15} />
    </button>
  </Heading>
  <div class="scroll workflow">
    <section class="stack">
      {#if doing === "renaming"}
        <NameForm {name} action="Rename" onsave={rename} oncancel={() => (doing = undefined)} />
      {/if}
      <Problem text={deleting.problem ?? loading.problem} />
      {#if workflow.url}<p class="meta clip" title={workflow.url}>Starts at {workflow.url}</p>{/if}
      <div class="switch" role="group" aria-label="How to run it">
        <button aria-pressed={!batch} onclick={() => (batch = false)}>Once</button>
        <button aria-pressed={batch} onclick={() => (batch = true)}>For each row of a spreadsheet</button>
      </div>
      <div hidden={batch}><RunForm {workflow} {conversation} /></div>
      <div hidden={!batch}><BatchSetup {workflow} {conversation} /></div>
    </section>
    {#if shown}
      <section class="stack">
        <div class="row">
          <h3 class="grow">Steps</h3>
          <button class="button small" onclick={() => (doing = "editing")}>Edit</button>
        </div>
        <Steps steps={shown.steps} />
      </section>
      <section class="stack">
        <h3>Revisions</h3>
        <ol class="stack" aria-label="Revisions">
          {#each shown.revisions.toSorted((a, b) => b.number - a.number) as { number, saved_ms, note } (number)}
            <li class="row">
              <div class="grow">
                <p class="prose">{capital(note)}</p>
                <p class="meta">Revision {number} · {moment(saved_ms)}{number === revision ? " · in use" : ""}</p>
              </div>
              {#if number === revision && shown.revisions.some((other) => other.number < number)}
                <button
                  class="button small"
                  disabled={undoing.busy}
                  onclick={() => undoing.run(() => library.undo(name, number))}
                >
                  Undo
                </button>
              {/if}
            </li>
          {/each}
        </ol>
        <Problem text={undoing.problem} />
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
{/if}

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
  .switch {
    display: flex;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
  }
  .switch button {
    flex: auto;
    padding: 4px 10px;
    color: var(--muted);
    font-weight: 500;
    text-align: center;
  }
  .switch [aria-pressed="true"] {
    background: var(--surface);
    color: var(--ink);
  }
</style>
