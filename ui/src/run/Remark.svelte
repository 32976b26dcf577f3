<!-- What a run says between its steps. -->
<script lang="ts">
  import Info from "@lucide/svelte/icons/info";
  import Repeat from "@lucide/svelte/icons/repeat";
  import ScanEye from "@lucide/svelte/icons/scan-eye";
  import Wrench from "@lucide/svelte/icons/wrench";
  import { capital } from "../format";
  import Problem from "../Problem.svelte";
  import { Task } from "../task.svelte";
  import { getLibrary } from "../workflows/library.svelte";
  import WorkflowLink from "../workflows/WorkflowLink.svelte";
  import type { Remark } from "./run.svelte";

  const { remark }: { remark: Remark } = $props();
  const library = getLibrary();
  const undoing = new Task();
  let undone = $state(false);

  async function undo(workflow: string, revision: number) {
    undone = await undoing.run(() => library.undo(workflow, revision));
  }
</script>

{#if remark.type === "notice"}
  <p class="notice"><Info size={14} /><span class="prose">{remark.text}</span></p>
{:else if remark.type === "drift"}
  <p class="notice"><ScanEye size={14} class="warn" /><span class="prose">{capital(remark.text)}</span></p>
{:else if remark.type === "replaying"}
  <p class="notice">
    <Repeat size={14} />
    {#if remark.revision === null}
      <span>Replaying what worked for a goal like this one</span>
    {:else}
      <span>Replaying <WorkflowLink name={remark.workflow} />, revision {remark.revision}</span>
    {/if}
  </p>
{:else}
  {const { workflow, revision, note } = $derived(remark)}
  <div class="notice revised">
    <Wrench size={14} class="good" />
    <div class="grow">
      <p>{undone ? "Undid" : "Healed, and saved as"} revision {revision} of <WorkflowLink name={workflow} /></p>
      <p class="meta prose">{capital(note)}</p>
    </div>
    {#if !undone && library.find(workflow)?.revision === revision}
      <button class="button small" disabled={undoing.busy} onclick={() => undo(workflow, revision)}>Undo</button>
    {/if}
  </div>
  <Problem text={undoing.problem} />
{/if}

<style>
  .revised .button {
    color: var(--ink);
  }
</style>
