<!-- The top of one thing out of a list: the way back, its actions, and deleting it. -->
<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import Trash2 from "@lucide/svelte/icons/trash-2";
  import { type Snippet, tick } from "svelte";
  import { focus } from "./focus";

  interface Props {
    title: string;
    back: string;
    onback: () => void;
    /** `thing` is what is deleted, in a word, and `also` says what goes with it. */
    deletion?: { thing: string; also?: string; run: () => Promise<unknown> };
    children?: Snippet;
  }
  const { title, back, onback, deletion, children }: Props = $props();
  let confirming = $state(false);
  let bin = $state<HTMLElement>();

  async function keep() {
    confirming = false;
    await tick();
    bin?.focus();
  }
</script>

<div class="head row">
  <button class="icon-button" aria-label={back} title={back} onclick={onback}><ArrowLeft size={16} /></button>
  {#if deletion && confirming}
    <span class="grow clip">Delete this {deletion.thing} for good?</span>
    <button
      class="button small bad"
      onclick={() => {
        confirming = false;
        void deletion.run();
      }}
    >
      Delete
    </button>
    <button class="button small" onclick={keep} {@attach focus}>Keep</button>
  {:else}
    <h2 class="grow clip" {title}>{title}</h2>
    {@render children?.()}
    {#if deletion}
      {const label = $derived(`Delete ${deletion.thing}`)}
      <button class="icon-button" aria-label={label} title={label} bind:this={bin} onclick={() => (confirming = true)}>
        <Trash2 size={15} />
      </button>
    {/if}
  {/if}
</div>
{#if confirming && deletion?.also}<p class="also meta">{deletion.also}</p>{/if}

<style>
  .also {
    flex: none;
    padding: 0 18px 6px;
  }
  .head {
    flex: none;
    gap: 6px;
    padding: 8px 8px 4px;
  }
</style>
