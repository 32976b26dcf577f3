<!-- A number that may be switched off. -->
<script lang="ts">
  import NumberField from "./NumberField.svelte";

  interface Props {
    /** The switch's label. */
    when: string;
    label: string;
    /** What it starts from when it is switched on. */
    usual: number;
    min?: number;
    max: number;
    step?: "any";
    value: number | null;
  }
  let { when, label, usual, min = 1, max, step, value = $bindable() }: Props = $props();
</script>

<label class="row">
  <input type="checkbox" bind:checked={() => value !== null, (on: boolean) => (value = on ? usual : null)} />{when}
</label>
{#if value !== null}
  <!-- An emptied field gives null, which here would mean "off". -->
  <NumberField
    {label}
    {min}
    {max}
    {step}
    bind:value={() => value ?? NaN, (typed: number | null) => (value = typed ?? NaN)}
  />
{/if}
