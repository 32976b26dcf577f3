<!-- The offer to keep a run as a workflow, and then the way to it. -->
<script lang="ts">
  import WorkflowIcon from "@lucide/svelte/icons/workflow";
  import NameForm from "../NameForm.svelte";
  import { getLibrary } from "../workflows/library.svelte";
  import WorkflowLink from "../workflows/WorkflowLink.svelte";
  import type { Lesson, Run } from "./run.svelte";

  const { run, lesson }: { run: Run; lesson: Lesson } = $props();
  const library = getLibrary();
  let naming = $state(false);

  async function save(name: string) {
    run.lesson = await library.save({ command: "save_workflow", run: run.id, name });
    naming = false;
  }
</script>

<div class="learned">
  {#if lesson.revision !== null}
    <p class="row muted">
      <WorkflowIcon size={14} /><span class="prose">Saved as <WorkflowLink name={lesson.name} /></span>
    </p>
  {:else if naming}
    <NameForm name={lesson.name} action="Save" onsave={save} oncancel={() => (naming = false)} />
  {:else}
    <button class="button small" title="Do it again later, with no model" onclick={() => (naming = true)}>
      <WorkflowIcon size={13} />Save as workflow
    </button>
  {/if}
</div>

<style>
  .learned:has(:global(form)) {
    width: 100%;
  }
</style>
