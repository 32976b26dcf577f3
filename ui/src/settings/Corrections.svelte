<script lang="ts">
  import { onMount } from "svelte";
  import Problem from "../Problem.svelte";
  import type { SiteNote } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask, send } from "../transport";
  import Kept from "./Kept.svelte";

  const task = new Task();
  let notes = $state.raw<SiteNote[]>();

  async function list() {
    ({ notes } = await ask({ command: "list_notes" }, "notes"));
  }
  onMount(() => void task.run(list));
</script>

{#if notes}
  <Kept
    label="Remembered corrections"
    items={notes}
    none="None yet. When you correct a run, or reject a step with a reason, the model is told so again on that site."
    verb="Forget"
    title={({ text }: SiteNote) => text}
    onremove={({ id }: SiteNote) => task.run(() => send({ command: "forget_note", id }).then(list))}
  />
{/if}
<Problem text={task.problem} />
