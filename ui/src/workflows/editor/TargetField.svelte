<!-- The target of a condition or a loop: in words, or picked in the tab. -->
<script lang="ts">
  import Crosshair from "@lucide/svelte/icons/crosshair";
  import { getDraft } from "./draft.svelte";
  import Field from "./Field.svelte";
  import { pickTarget } from "./pick";

  interface Props {
    label: string;
    kind: "element" | "rows";
    value: string;
    onchange: (words: string) => Promise<unknown>;
    bare?: boolean;
  }
  const { label, kind, value, onchange, bare }: Props = $props();
  const draft = getDraft();

  async function pick() {
    const words = await pickTarget(draft, kind);
    if (words !== undefined) await onchange(words);
  }
</script>

<div class="target grow">
  <Field {label} {value} {onchange} {bare} placeholder={kind === "rows" ? "the Invoices table" : 'the "More" button'}>
    <button class="button" aria-label="Pick: {label}" title="Pick it in the tab" onclick={pick}>
      <Crosshair size={14} />{bare ? "" : "Pick"}
    </button>
  </Field>
</div>
