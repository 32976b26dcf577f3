<!-- What the user did in the tab during a run, as the run was told it. -->
<script lang="ts">
  import MousePointerClick from "@lucide/svelte/icons/mouse-pointer-click";
  import { capital } from "../format";

  const { steps }: { steps: string[] } = $props();
</script>

<div class="by-hand notice">
  <MousePointerClick size={14} />
  <div class="grow">
    <p>You did this in the tab</p>
    <ol>
      {#each steps as step, index (index)}<li class="prose">{capital(step)}</li>{/each}
    </ol>
  </div>
</div>

<style>
  .by-hand {
    margin: 4px 0;
    padding-block: 7px;
    border-radius: 8px;
    background: var(--sunken);
  }
  li {
    margin-top: 2px;
    color: var(--ink);
  }
</style>
