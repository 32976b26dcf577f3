<script lang="ts">
  import Monitor from "@lucide/svelte/icons/monitor";
  import Moon from "@lucide/svelte/icons/moon";
  import Sun from "@lucide/svelte/icons/sun";
  import type { Theme } from "../protocol";

  const THEMES = [
    { name: "system", word: "System", Icon: Monitor },
    { name: "light", word: "Light", Icon: Sun },
    { name: "dark", word: "Dark", Icon: Moon },
  ] as const;
  let { theme = $bindable() }: { theme: Theme } = $props();
</script>

<div class="row" role="radiogroup" aria-label="Theme">
  {#each THEMES as { name, word, Icon } (name)}
    <label class="button">
      <input type="radio" name="theme" value={name} bind:group={theme} /><Icon size={14} />{word}
    </label>
  {/each}
</div>

<style>
  label {
    position: relative;
    flex: 1;
    border-radius: 6px;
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
  label:has(:checked) {
    border-color: var(--accent-ink);
    background: var(--accent-soft);
    color: var(--accent-ink);
  }
</style>
