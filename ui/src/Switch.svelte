<!-- A few choices side by side. It is one stop for Tab, and arrows move in it. -->
<script lang="ts" generics="Choice extends string">
  let {
    label,
    choices,
    chosen = $bindable(),
  }: { label: string; choices: readonly Choice[]; chosen: Choice } = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each choices as choice (choice)}
    <label><input type="radio" {name} value={choice} bind:group={chosen} />{choice}</label>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 2px;
    border-radius: 7px;
    background: var(--sunken);
  }
  label {
    position: relative;
    flex: auto;
    padding: 3px 10px;
    border-radius: 5px;
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
    text-align: center;
  }
  label:hover {
    color: var(--ink);
  }
  label:has(:checked) {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--edge);
    color: var(--ink);
  }
  /* It covers its label, so that the focus ring goes round the whole. */
  input {
    position: absolute;
    inset: 0;
    height: 100%;
    border: 0;
    background: none;
    cursor: pointer;
  }
</style>
