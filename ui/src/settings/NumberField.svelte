<script lang="ts">
  interface Props {
    label: string;
    value: number;
    min?: number;
    max?: number;
    step?: "any";
  }
  let { label, value = $bindable(), min = 1, max = 86_400, step }: Props = $props();
</script>

<label class="row">
  <span class="grow">{label}</span><input type="number" required {min} {max} {step} bind:value />
</label>

<style>
  input {
    width: 84px;
    text-align: right;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
  input:invalid {
    border-color: var(--bad);
  }
</style>
