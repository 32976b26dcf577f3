<script lang="ts">
  import type { Snippet } from "svelte";

  /** `aside` stands at the end of the title's line. */
  const { title, aside, children }: { title: string; aside?: Snippet; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  <div class="row">
    <h2 class="grow">{title}</h2>
    {@render aside?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    padding: 12px 16px 14px;
    border-top: 1px solid var(--line);
  }
  .row > :global(.link) {
    font-size: 12px;
  }
</style>
