<!-- A workflow's name, which opens it for as long as there is one of that name. -->
<script lang="ts">
  import { getLibrary } from "./library.svelte";

  const { name }: { name: string } = $props();
  const library = getLibrary();
</script>

{#if library.find(name)}<button
    class="link"
    onclick={() => {
      library.open(name);
    }}
  >
    {name}
  </button>{:else}“{name}”{/if}
