<!-- The draft as text. A flaw leads to its line. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import FileText from "../FileText.svelte";
  import { getDraft } from "./draft.svelte";

  const draft = getDraft();
  let text: { show: (line: number) => void };
</script>

<div class="file stack grow">
  <FileText
    bind:this={text}
    bind:value={
      () => draft.text,
      (typed: string) => {
        draft.type(typed);
      }
    }
  />
  <div class="flaws" role="status">
    {#each draft.flaws as { line, cause }, index (index)}
      <button
        class="bad"
        onclick={() => {
          text.show(line ?? 1);
        }}
      >
        <CircleAlert size={14} /><span class="prose">{line === null ? "" : `Line ${line}: `}{cause}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  .file {
    min-height: 0;
    padding: 0 12px 4px;
  }
  .flaws {
    flex: none;
    max-height: 25%;
    overflow: hidden auto;
  }
  button {
    display: flex;
    gap: 7px;
    width: 100%;
    margin-bottom: 4px;
    padding: 6px 9px;
    background: var(--bad-soft);
    font-size: 12px;
  }
  button > :global(svg) {
    margin-top: 2px;
  }
</style>
