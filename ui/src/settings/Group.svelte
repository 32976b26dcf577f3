<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Snippet } from "svelte";

  const {
    title,
    about,
    open = false,
    children,
  }: { title: string; about: string; open?: boolean; children: Snippet } = $props();
</script>

<details {open} aria-label={title}>
  <summary class="row">
    <div class="grow">
      <h2>{title}</h2>
      <p class="meta">{about}</p>
    </div>
    <ChevronRight size={15} class="muted" />
  </summary>
  <div class="stack">{@render children()}</div>
</details>

<style>
  details {
    border-bottom: 1px solid var(--line);
  }
  summary {
    padding: 11px 16px;
    outline-offset: -3px;
  }
  [open] > summary :global(svg) {
    transform: rotate(90deg);
  }
  .stack {
    gap: 10px;
    padding: 0 16px 16px;
  }
</style>
