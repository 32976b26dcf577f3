<!-- A workflow file's text. -->
<script lang="ts">
  let { value = $bindable(), placeholder }: { value: string; placeholder?: string } = $props();
  let box: HTMLTextAreaElement;

  /** Selects a line, counted from 1. */
  export function show(line: number) {
    const lines = value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.scrollTop = line * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
  }
</script>

<textarea class="grow" aria-label="Workflow file" {placeholder} spellcheck="false" bind:this={box} bind:value
></textarea>

<style>
  textarea {
    overflow-wrap: normal;
    font: 11.5px/1.5 var(--mono);
    white-space: pre;
  }
</style>
