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
      <h3>{title}</h3>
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
    padding: 8px 16px;
    border-radius: 0;
    outline-offset: -3px;
  }
  summary:hover {
    background: var(--sunken);
  }
  [open] > summary :global(svg) {
    transform: rotate(90deg);
  }
  .stack {
    gap: 10px;
    padding: 4px 16px 16px;
  }
</style>
