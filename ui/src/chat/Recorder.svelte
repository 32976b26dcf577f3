<!-- Takes the goal box's place while the user records a chore. -->
<script lang="ts">
  import CircleDot from "@lucide/svelte/icons/circle-dot";
  import { onMount } from "svelte";
  import { count } from "../format";
  import NameForm from "../NameForm.svelte";
  import Problem from "../Problem.svelte";
  import { scrollable } from "../run/focus";
  import { Task } from "../task.svelte";
  import { getLibrary } from "../workflows/library.svelte";
  import Steps from "../workflows/Steps.svelte";
  import type { Recording } from "./recording.svelte";

  const LOOK_EVERY_MS = 500;
  const { recording }: { recording: Recording } = $props();
  const library = getLibrary();
  const [looking, discarding] = [new Task(), new Task()];
  let naming = $state(false);

  onMount(() => {
    const timer = setInterval(() => {
      if (!looking.busy && !looking.problem) void looking.run(() => recording.refresh());
    }, LOOK_EVERY_MS);
    return () => {
      clearInterval(timer);
    };
  });
</script>

<section class="recorder stack" aria-label="Recording">
  <div class="row">
    <h3 class="row grow bad"><CircleDot size={15} />Recording</h3>
    <span class="meta" role="status">{count(recording.steps.length, "step")}</span>
  </div>
  {#if recording.steps.length === 0}
    <p class="muted">
      Do the chore in the tab on the left. What you type becomes a parameter, and a password becomes a secret.
    </p>
  {:else}
    <div class="steps" {@attach scrollable}><Steps steps={recording.steps} /></div>
  {/if}
  <Problem text={discarding.problem ?? looking.problem} />
  {#if naming}
    <NameForm
      name=""
      action="Save"
      onsave={(name: string) => recording.save(name, library)}
      oncancel={() => (naming = false)}
    />
  {:else}
    <div class="row">
      <button class="button primary grow" disabled={recording.steps.length === 0} onclick={() => (naming = true)}>
        Save as workflow
      </button>
      <button class="button" disabled={discarding.busy} onclick={() => discarding.run(() => recording.discard())}>
        Discard
      </button>
    </div>
  {/if}
</section>

<style>
  .recorder {
    flex: none;
    gap: 10px;
    margin: 6px 12px 12px;
    padding: 12px;
    border: 1px solid var(--edge);
    border-radius: 10px;
  }
  /* Reversed, so that it stays scrolled to the newest step. */
  .steps {
    display: flex;
    flex-direction: column-reverse;
    max-height: 45vh;
    overflow: auto;
  }
  .primary {
    flex: 1;
  }
</style>
