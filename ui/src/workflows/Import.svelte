<!-- Takes in a workflow file: chosen, or pasted. -->
<script lang="ts">
  import Heading from "../Heading.svelte";
  import Problem from "../Problem.svelte";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import FileText from "./FileText.svelte";
  import { getLibrary } from "./library.svelte";

  /** Well over the Engine's own limit. It only keeps a film from being poured into the text box. */
  const MOST_BYTES = 16 << 20;
  const { onclose }: { onclose: () => void } = $props();
  const library = getLibrary();
  const task = new Task();
  let text = $state("");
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
      const wanted = name.trim() || (await ask({ command: "validate_workflow", text }, "workflow")).workflow.name;
      taken = library.find(wanted)?.name;
      if (taken === undefined) await store(wanted, false);
    });
</script>

<Heading title="Import a workflow" back="Cancel" onback={onclose}>
  <input type="file" hidden bind:this={chooser} onchange={() => read(chooser?.files?.[0])} />
  <button class="button small" onclick={() => chooser?.click()}>Choose a file…</button>
</Heading>
<div class="editor stack grow">
  <FileText
    placeholder="Choose a workflow file, or paste its text here"
    bind:value={() => text, (typed: string) => ([text, taken] = [typed, undefined])}
  />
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
    <input
      aria-label="Workflow name"
      placeholder="Another name (optional)"
      bind:value={name}
      oninput={() => (taken = undefined)}
    />
    <button class="button primary" disabled={task.busy || text.trim() === ""} onclick={save}>Import</button>
  </div>
</div>

<style>
  .editor {
    min-height: 0;
    padding: 4px 12px 12px;
  }
</style>
