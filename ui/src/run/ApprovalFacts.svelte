<!-- What an approval is about. -->
<script lang="ts">
  import Rows from "../batch/Rows.svelte";
  import { capital } from "../format";
  import type { Approval, BatchPreview } from "../protocol";
  import { scrollable } from "./focus";

  interface Props {
    approval: Approval;
    plan?: BatchPreview;
    /** Its element is outlined in the tab that shows. */
    outlined?: boolean;
  }
  const { approval, plan, outlined = false }: Props = $props();
  const { action, element, site, values, why } = $derived(approval);
</script>

<dl>
  <dt>Action</dt>
  <dd class="prose"><b>{capital(action)}</b></dd>
  {#if element}
    <dt>Element</dt>
    <dd class="prose">{capital(element.role)} “{element.name}”{outlined ? ", outlined on the page" : ""}</dd>
  {/if}
  <dt>Site</dt>
  <dd class="prose">{site}</dd>
  {#if plan && plan.risks.length > 0}
    <dt>In each row</dt>
    <dd>
      {#each plan.risks as { step }, index (index)}<p class="prose">{capital(step)}</p>{/each}
    </dd>
  {/if}
  <dt>Why ask</dt>
  <dd class="prose">{capital(why)}</dd>
</dl>
{#if plan}
  <Rows {plan} />
{:else if values.length > 0}
  <dl class="values" aria-label="Values about to be sent" {@attach scrollable}>
    {#each values as { label, value }, index (index)}
      <dt class="prose">{label}</dt>
      <dd class="prose">{value}</dd>
    {/each}
  </dl>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: 76px 1fr;
    gap: 3px 10px;
  }
  dt {
    color: var(--muted);
  }
  .values {
    grid-template-columns: fit-content(45%) 1fr;
    max-height: 200px;
    padding: 8px 10px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--surface);
  }
  .values dt {
    min-width: 65px;
  }
</style>
