<!-- A workflow's outline. The steps inside a branch or a loop come indented. -->
<script lang="ts">
  import { capital } from "../format";

  const { steps }: { steps: string[] } = $props();
</script>

<ol aria-label="Steps">
  {#each steps as step, index (index)}
    <li>
      <span class="meta">{index + 1}</span>
      <span class="prose" style:padding-left="{step.search(/\S|$/)}ch">{capital(step.trimStart())}</span>
    </li>
  {/each}
</ol>

<style>
  li {
    display: flex;
    align-items: baseline;
    gap: 9px;
    padding: 2px 0;
  }
  .meta {
    flex: none;
    min-width: 14px;
    text-align: right;
  }
</style>
