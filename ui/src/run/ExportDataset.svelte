<!-- The button that writes a run out as a dataset, and then where it is. It stands in a row that wraps. -->
<script lang="ts">
  import Images from "@lucide/svelte/icons/images";
  import { count } from "../format";
  import Problem from "../Problem.svelte";
  import type { Dataset, RunId } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask, send } from "../transport";

  const { run }: { run: RunId } = $props();
  const [exporting, showing] = [new Task(), new Task()];
  let dataset = $state.raw<Dataset>();
  const problem = $derived(exporting.problem ?? showing.problem);

  function save() {
    if (exporting.busy) return;
    dataset = undefined;
    showing.problem = null;
    void exporting.run(async () => ({ dataset } = await ask({ command: "export_dataset", run, to: null }, "dataset")));
  }

  const show = () => showing.run(() => send({ command: "reveal_dataset", run }));
</script>

<button class="button small" title="A picture and a JSON file for each step" onclick={save}>
  <Images size={13} />Export dataset
</button>
<div class="outcome stack" role="status" hidden={!exporting.busy && !dataset && !problem}>
  {#if dataset}
    <p class="muted prose">
      {count(dataset.steps, "step")} and {count(dataset.pictures, "picture")} saved to {dataset.location}
      <button class="link" onclick={show}>Show in folder</button>
    </p>
    {#each dataset.missing as lack (lack)}<p class="warn">{lack}</p>{/each}
  {:else if exporting.busy}
    <p class="muted">Writing the dataset…</p>
  {/if}
  <Problem text={problem} />
</div>

<style>
  /* Under all the row's buttons. */
  .outcome {
    order: 1;
    width: 100%;
    gap: 4px;
  }
</style>
