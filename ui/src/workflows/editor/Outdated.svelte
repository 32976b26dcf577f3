<!-- The workflow has changed, or gone, since the draft began. Saving waits for the user's choice. -->
<script lang="ts">
  import type { Edition, WorkflowSummary } from "../../protocol";
  import Changes from "../Changes.svelte";

  interface Props {
    base: Edition;
    now: WorkflowSummary | undefined;
    onsave: () => unknown;
    ondiscard: () => unknown;
  }
  const { base, now, onsave, ondiscard }: Props = $props();
  let comparing = $state(false);
</script>

<div class="waiting stack" role="alert">
  {#if now}
    <p>
      <b>Revision {now.revision} came into use while you were editing.</b> Saving yours leaves its changes out, and keeps
      it under Revisions.
    </p>
    {#if comparing}<Changes name={now.name} from={base.revision} to={now.revision} />{/if}
  {:else}
    <p><b>This workflow was renamed or deleted while you were editing.</b></p>
  {/if}
  <div class="row wrap">
    {#if now && !comparing}<button class="button small" onclick={() => (comparing = true)}>See its changes</button>{/if}
    <button class="button small" onclick={onsave}>{now ? "Save mine over it" : "Save mine as a new one"}</button>
    <button class="button small" onclick={ondiscard}>Discard mine</button>
  </div>
</div>
