<!-- What is wrong with one part of the draft. -->
<script lang="ts">
  import Problem from "../../Problem.svelte";
  import { getDraft } from "./draft.svelte";
  import { same, type Path } from "./file";

  const { path }: { path: Path } = $props();
  const draft = getDraft();
</script>

{#each draft.flaws.filter((flaw) => same(flaw.path, path)) as { cause }, index (index)}
  <div class="flaw"><Problem text={cause} /></div>
{/each}

<style>
  .flaw {
    font-size: 12px;
  }
</style>
