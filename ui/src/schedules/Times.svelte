<script lang="ts">
  import type { ScheduleTimes } from "../protocol";

  const { times }: { times: ScheduleTimes } = $props();
</script>

<div>
  <p class="prose"><b>{times.words}</b> <span class="meta">{times.zone}</span></p>
  {#if times.next.length > 0}
    <ol class="meta" aria-label="Next times">
      {#each times.next as { at_ms, text } (at_ms)}<li>{text}</li>{/each}
    </ol>
  {/if}
</div>
