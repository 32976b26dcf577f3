<!-- Where each parameter's values come from. -->
<script lang="ts">
  import type { BatchPreview, Mapping, ParameterSummary } from "../protocol";
  import type { Source } from "./batch.svelte";

  interface Props {
    preview: BatchPreview;
    parameters: ParameterSummary[];
    sources: Source[];
  }
  let { preview, parameters, sources = $bindable() }: Props = $props();
  const [NONE, SAME] = [-1, -2];

  function source({ parameter, column }: Mapping): Source | undefined {
    const chosen = sources.find((each) => each.parameter === parameter);
    return chosen ?? (column === null ? undefined : { parameter, kind: "column", text: column });
  }

  function set(parameter: string, kind: Source["kind"], text: string) {
    sources = [...sources.filter((each) => each.parameter !== parameter), { parameter, kind, text }];
  }

  function pick(parameter: string, place: number) {
    const header = preview.headers[place];
    set(parameter, header === undefined ? "value" : "column", header ?? "");
  }
</script>

<div class="columns" role="group" aria-label="Columns">
  {#each preview.mapping as mapping (mapping.parameter)}
    {const { parameter, nearest } = $derived(mapping)}
    {const label = $derived(parameters.find(({ name }) => name === parameter)?.label ?? parameter)}
    {const now = $derived(source(mapping))}
    <span class="prose">{label}</span>
    <select
      aria-label="Column for {label}"
      aria-invalid={!now}
      bind:value={
        () => (now?.kind === "value" ? SAME : now ? preview.headers.indexOf(now.text) : NONE),
        (place: number) => {
          pick(parameter, place);
        }
      }
    >
      {#if !now}<option value={NONE}>
          {nearest === null ? "Choose a column" : `Choose: perhaps “${nearest}”`}
        </option>{/if}
      {#each preview.headers as header, place (place)}
        {#if header !== ""}<option value={place}>Column “{header}”</option>{/if}
      {/each}
      <option value={SAME}>The same in every row</option>
    </select>
    {#if now?.kind === "value"}
      <input
        aria-label="{label} in every row"
        placeholder="Empty"
        spellcheck="false"
        bind:value={
          () => now.text,
          (text: string) => {
            set(parameter, "value", text);
          }
        }
      />
    {/if}
  {/each}
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    align-items: center;
    gap: 6px 12px;
  }
  input {
    grid-column: 2;
  }
  [aria-invalid="true"] {
    border-color: var(--bad);
  }
</style>
