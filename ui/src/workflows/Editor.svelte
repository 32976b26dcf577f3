<!-- A workflow's file as text: one to import, or a `saved` one to change. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Heading from "../Heading.svelte";
  import Problem from "../Problem.svelte";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import { getLibrary } from "./library.svelte";

  /** Well over the Engine's own limit. It only keeps a film from being poured into the text box. */
  const MOST_BYTES = 16 << 20;
  const { saved, onclose }: { saved?: { name: string; text: string }; onclose: () => void } = $props();
  const library = getLibrary();
  const task = new Task();
  let text = $state(untrack(() => saved?.text ?? ""));
  let name = $state("");
  /** The saved workflow that has the name which this one asks for. */
  let taken = $state<string>();
  let chooser = $state<HTMLInputElement>();

  const read = (file: File | undefined) =>
    task.run(async () => {
      if (!file) return;
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large to be a workflow.`);
      text = await file.text();
      taken = undefined;
    });

  async function store(name: string, replace: boolean) {
    library.opened = (await library.save({ command: "import_workflow", text, name, replace })).name;
    onclose();
  }

  const save = () =>
    task.run(async () => {
      if (saved) return store(saved.name, true);
      const wanted = name.trim() || (await ask({ command: "validate_workflow", text }, "workflow")).workflow.name;
      taken = library.find(wanted)?.name;
      if (taken === undefined) await store(wanted, false);
    });
</script>

<Heading title={saved ? `Edit ${saved.name}` : "Import a workflow"} back="Cancel" onback={onclose}>
  {#if !saved}
    <input type="file" hidden bind:this={chooser} onchange={() => read(chooser?.files?.[0])} />
    <button class="button small" onclick={() => chooser?.click()}>Choose a file…</button>
  {/if}
</Heading>
<div class="editor stack grow">
  <textarea
    class="grow"
    aria-label="Workflow file"
    placeholder="Choose a workflow file, or paste its text here"
    spellcheck="false"
    bind:value={text}
    oninput={() => (taken = undefined)}></textarea>
  <Problem text={task.problem} />
  {#if taken !== undefined}
    {const name = $derived(taken)}
    <div class="waiting row" role="alert">
      <p class="grow prose">
        There is a workflow called <b>{name}</b> already. Give this one another name, or replace it.
      </p>
      <button class="button" disabled={task.busy} onclick={() => task.run(() => store(name, true))}>Replace</button>
    </div>
  {/if}
  <div class="row">
    {#if saved}
      <p class="meta grow">It becomes a new revision, which can be undone.</p>
    {:else}
      <input
        aria-label="Workflow name"
        placeholder="Another name (optional)"
        bind:value={name}
        oninput={() => (taken = undefined)}
      />
    {/if}
    <button class="button primary" disabled={task.busy || text.trim() === "" || text === saved?.text} onclick={save}>
      {saved ? "Save revision" : "Import"}
    </button>
  </div>
</div>

<style>
  .editor {
    min-height: 0;
    padding: 4px 12px 12px;
  }
  textarea {
    overflow-wrap: normal;
    font: 11.5px/1.5 var(--mono);
    white-space: pre;
  }
</style>
