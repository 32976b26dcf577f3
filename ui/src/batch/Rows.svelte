<!-- The values of every row that a batch will run. -->
<script lang="ts">
  import Maximize2 from "@lucide/svelte/icons/maximize-2";
  import { count } from "../format";
  import Grid from "../Grid.svelte";
  import type { BatchPreview } from "../protocol";

  const { plan }: { plan: BatchPreview } = $props();
  const columns = $derived(["Row", ...plan.mapping.map(({ parameter }) => parameter)]);
  const rows = $derived(plan.rows.filter(({ runs }) => runs).map(({ number, values }) => [`${number}`, ...values]));
  let large = $state(false);

  function modal(dialog: HTMLDialogElement) {
    dialog.showModal();
  }
</script>

{#if rows.length > 0}
  <div class="rows">
    <Grid label="Rows" {columns} {rows} />
    <p class="row meta">
      <span class="grow">{count(rows.length, "row")}</span>
      <button type="button" class="link row" onclick={() => (large = true)}><Maximize2 size={11} />Enlarge</button>
    </p>
  </div>
  {#if large}
    <dialog class="stack" aria-label="All rows" {@attach modal} onclose={() => (large = false)}>
      <div class="row">
        <h2 class="grow clip">{plan.workflow}: {count(rows.length, "row")}</h2>
        <button type="button" class="button small" onclick={() => (large = false)}>Close</button>
      </div>
      <Grid label="Rows" {columns} {rows} />
    </dialog>
  {/if}
{/if}

<style>
  .rows {
    --grid-height: 200px;
  }
  p {
    margin-top: 4px;
  }
  .link {
    gap: 4px;
  }
  dialog {
    --grid-height: 76vh;
    min-width: 50vw;
    max-width: 92vw;
    padding: 14px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--surface);
    color: inherit;
  }
</style>
