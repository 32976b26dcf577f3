<!-- A part of a step's form that is one line until it is opened. -->
<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Snippet } from "svelte";

  const { title, gist, children }: { title: string; gist: string; children: Snippet } = $props();
</script>

<details
  aria-label={title}
  ontoggle={({ currentTarget }) => {
    currentTarget.scrollIntoView({ block: "nearest" });
  }}
>
  <summary class="row"><ChevronRight size={13} /><b>{title}</b><span class="meta clip">{gist}</span></summary>
  <div class="stack">{@render children()}</div>
</details>

<style>
  summary {
    gap: 5px;
    height: 25px;
    margin: 0 -4px;
    padding: 0 2px;
  }
  summary:hover {
    background: var(--hover);
  }
  b {
    flex: none;
    width: 76px;
    font-size: 12px;
    font-weight: 500;
  }
  [open] > summary > :global(svg) {
    transform: rotate(90deg);
  }
  div {
    padding: 4px 0 8px 16px;
  }
</style>
