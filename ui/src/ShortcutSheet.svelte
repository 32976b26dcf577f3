<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import Keys from "./Keys.svelte";
  import Modal from "./Modal.svelte";
  import { SHORTCUTS } from "./shortcuts";

  const GROUPS = [...new Set(SHORTCUTS.map(({ group }) => group))];
  const { onclose }: { onclose: () => void } = $props();
</script>

<Modal label="Keyboard shortcuts" width={860} {onclose}>
  <div class="row">
    <h2 class="grow">Keyboard shortcuts</h2>
    <button class="icon-button" aria-label="Close" title="Close" onclick={onclose}><X size={16} /></button>
  </div>
  <div class="groups">
    {#each GROUPS as name (name)}
      <section>
        <h3 class="meta">{name}</h3>
        <dl>
          {#each SHORTCUTS.filter(({ group }) => group === name) as { does, keys, shown } (does)}
            <div class="row">
              <dt class="grow">{does}</dt>
              {#each shown ?? keys.slice(0, 1) as one (one)}<dd><Keys keys={one} /></dd>{/each}
            </div>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Modal>

<style>
  h2 {
    font-size: 15px;
  }
  .groups {
    columns: 3;
    column-gap: 28px;
  }
  section {
    padding-bottom: 10px;
    break-inside: avoid;
  }
  h3 {
    margin-bottom: 4px;
  }
  dl .row {
    padding: 3px 0;
    font-size: 12px;
  }
  dd {
    display: flex;
    flex: none;
  }
</style>
