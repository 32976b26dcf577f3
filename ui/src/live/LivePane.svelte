<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import X from "@lucide/svelte/icons/x";
  import { onMount, untrack } from "svelte";
  import type { Snippet } from "svelte";
  import type { Run } from "../run/run.svelte";
  import { Task } from "../task.svelte";
  import { send, sentence } from "../transport";
  import { browsing } from "./browsing.svelte";
  import FindBar from "./FindBar.svelte";
  import { finding } from "./finding.svelte";
  import type { Live } from "./live.svelte";
  import PageDialog from "./PageDialog.svelte";
  import PageCover from "./PageCover.svelte";
  import Screen from "./Screen.svelte";
  import Toolbar from "./Toolbar.svelte";

  /** `children` is drawn over the picture. */
  const { live, run, children }: { live: Live; run: Run | undefined; children: Snippet } = $props();
  const problem = $derived(live.opening.problem ?? live.tab?.problem);
  const resuming = new Task();
  const covered = $derived(browsing.away || Boolean(problem ?? live.failure));

  onMount(() => {
    const end = new AbortController();
    const tell = (error: unknown) => (live.refusal = sentence(error));
    browsing.follow(end.signal, tell).catch(tell);
    return () => {
      end.abort();
    };
  });

  // What was found belongs to one page.
  const place = $derived(`${live.front} ${live.tab?.url.split("#")[0] ?? ""} ${covered}`);
  $effect(() => {
    if (place) {
      untrack(() => {
        finding.close();
      });
    }
  });
</script>

<main>
  <Toolbar {live} />
  <div class="page">
    <div inert={covered}>
      <Screen
        {live}
        highlights={run?.highlights ?? []}
        working={run !== undefined && !run.paused && run.pending?.kind !== "question"}
      />
    </div>
    {@render children()}
    <PageCover {live} {problem} />
    {#if finding.showing}<FindBar />{/if}
    {#if live.tab?.dialog && !problem}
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
      {#if live.refusal && (browsing.away || !problem)}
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
