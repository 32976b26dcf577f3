<!-- What the run is doing, and the buttons that pause, step, resume and stop it. -->
<script lang="ts">
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import Square from "@lucide/svelte/icons/square";
  import StepForward from "@lucide/svelte/icons/step-forward";
  import { cost } from "../format";
  import { KEYS, written } from "../run/keys";
  import type { Run } from "../run/run.svelte";
  import type { Conversation } from "./conversation.svelte";

  interface Props {
    conversation: Conversation;
    running: Run;
    /** In a batch, the row's own run. */
    acting: Run;
  }
  const { conversation, running, acting }: Props = $props();
  const { paused } = $derived(conversation);
</script>

<span class="meta grow clip status">
  <b class={{ warn: acting.waiting }} role="status">
    {acting.pending ? "Waiting for you" : paused ? "Paused" : "Working"}
  </b>
  {#if running.batch?.started}
    · {running.batch.finished.length} of {running.batch.total} done
  {:else if acting.steps.length > 0}
    · step {acting.steps.length.toLocaleString("en")} · {acting.cost === null ? "$?" : cost(acting.cost)}
  {/if}
</span>
<!-- The same two buttons stay throughout, so that the focus outlasts a step. -->
<button
  type="button"
  class="icon-button"
  aria-label="Step once"
  title="Take one step, then pause ({written(KEYS.step)})"
  onclick={() => conversation.steer("step_once")}
>
  <StepForward size={14} />
</button>
<button
  type="button"
  class={["icon-button", { resume: paused }]}
  aria-label={paused ? "Resume" : "Pause"}
  aria-disabled={!paused && acting.pending !== undefined}
  title="{paused ? 'Resume' : 'Pause'} ({written(KEYS.pause)})"
  onclick={() => conversation.steer(paused ? "resume" : "pause")}
>
  {#if paused}<Play size={13} fill="currentColor" />{:else}<Pause size={14} />{/if}
</button>
<button type="button" class="button small" onclick={() => conversation.steer("stop")}>
  <Square size={10} fill="currentColor" />Stop
</button>

<style>
  .status {
    padding-left: 5px;
  }
  .icon-button {
    width: 25px;
    height: 25px;
    margin-right: 2px;
    color: var(--ink);
  }
  [aria-disabled="true"] {
    opacity: 0.45;
    cursor: default;
  }
  .resume {
    background: var(--accent-soft);
    color: var(--accent-ink);
  }
</style>
