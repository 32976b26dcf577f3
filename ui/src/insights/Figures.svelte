<!-- A row of large figures, each with what it rests on. -->
<script lang="ts">
  const { figures }: { figures: { name: string; value: string; basis: string }[] } = $props();
</script>

<dl>
  {#each figures as { name, value, basis } (name)}
    <div data-figure={name}>
      <dt class="meta">{name}</dt>
      <dd class="value">{value}</dd>
      <dd class="meta">{basis}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 12px;
  }
  .value {
    font-size: 17px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    line-height: 1.35;
  }
</style>
