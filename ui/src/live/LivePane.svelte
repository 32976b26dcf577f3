<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import Loader from "@lucide/svelte/icons/loader";
  import Unplug from "@lucide/svelte/icons/unplug";
  import X from "@lucide/svelte/icons/x";
  import type { Run } from "../run/run.svelte";
  import { Task } from "../task.svelte";
  import { send } from "../transport";
  import type { Live } from "./live.svelte";
  import PageDialog from "./PageDialog.svelte";
  import Screen from "./Screen.svelte";
  import Toolbar from "./Toolbar.svelte";

  const { live, run }: { live: Live; run: Run | undefined } = $props();
  const problem = $derived(live.opening.problem ?? live.tab?.problem);
  const resuming = new Task();
</script>

<main>
  <Toolbar {live} />
  <div class="page">
    <Screen
      {live}
      highlights={run?.highlights ?? []}
      working={run !== undefined && !run.paused && run.pending?.kind !== "question"}
    />
    {#if live.opening.busy}
      <div class="cover empty"><Loader size={22} class="spin" />Starting the browser…</div>
    {:else if problem}
      <div class="cover empty" role="alert">
        <Unplug size={22} />
        <b>The live tab is not available</b>
        <p class="prose">{problem}</p>
        <button class="button" onclick={() => live.open()}>Try again</button>
      </div>
    {:else if live.tab?.dialog}
      <PageDialog
        dialog={live.tab.dialog}
        url={live.tab.url}
        onanswer={(accept: boolean, text: string | null) => void live.deliver({ kind: "answer_dialog", accept, text })}
      />
    {/if}
    <div class="banners stack">
      {#if live.notice}
        <div class="banner row" role="alert">
          <span class="prose">{live.notice}</span>
          <button class="icon-button" aria-label="Dismiss" onclick={() => (live.notice = null)}>
            <X size={15} />
          </button>
        </div>
      {/if}
      {#if live.refusal && !problem}
        <div class="banner row" role="alert">
          <span class="bad prose">{live.refusal}</span>
          <button class="icon-button" aria-label="Dismiss" onclick={() => (live.refusal = null)}>
            <X size={15} />
          </button>
        </div>
      {/if}
      {#if run?.paused}
        <div class="banner waiting row" role="status">
          <Hand size={16} class="warn" />
          <span><b>Paused.</b> {resuming.problem ?? "The tab is yours until you resume."}</span>
          <button class="button primary" onclick={() => resuming.run(() => send({ command: "resume", run: run.id }))}>
            Resume
          </button>
        </div>
      {/if}
    </div>
  </div>
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
  }
  .page {
    position: relative;
    flex: 1;
    background: var(--sunken);
  }
  .cover {
    position: absolute;
    inset: 0;
    justify-content: center;
    gap: 10px;
    background: var(--sunken);
  }
  .cover p {
    max-width: 460px;
  }
  .banners {
    position: absolute;
    inset: auto 20px 20px;
    align-items: center;
    pointer-events: none;
  }
  .banner {
    gap: 10px;
    padding: 6px 6px 6px 14px;
    box-shadow: var(--shadow);
    pointer-events: auto;
  }
  .banner:not(.waiting) {
    border-radius: 10px;
    background: var(--surface);
  }
</style>
