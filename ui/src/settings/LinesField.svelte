<!-- A list of texts, one on each line. -->
<script lang="ts">
  import { untrack } from "svelte";

  let { label, placeholder, lines = $bindable() }: { label: string; placeholder: string; lines: string[] } = $props();
  let typed = $state(untrack(() => lines.join("\n")));

  const split = (text: string) => text.split("\n").filter((line) => line.trim() !== "");
  // What was typed stays, blank lines too, until the list is changed from outside.
  const text = $derived(split(typed).join("\n") === lines.join("\n") ? typed : lines.join("\n"));
</script>

<label class="field">
  <span>{label}</span>
  <textarea
    {placeholder}
    rows={Math.max(2, text.split("\n").length)}
    spellcheck="false"
    bind:value={() => text, (now: string) => (lines = split((typed = now)))}></textarea>
</label>
