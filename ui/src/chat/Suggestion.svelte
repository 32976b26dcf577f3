<!-- The step that the user most likely takes next on this page, one key away. -->
<script lang="ts">
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import { capital, percent } from "../format";
  import type { Live } from "../live/live.svelte";
  import type { Suggestion } from "../protocol";
  import { seen } from "../seen.svelte";
  import { ask, sentence } from "../transport";
  import { onMac } from "../platform";
  import type { Conversation } from "./conversation.svelte";

  /** Each question costs a look at the page, so it waits for the user and the page to rest. */
  const REST_MS = 400;
  const { conversation, live }: { conversation: Conversation; live: Live } = $props();
  let found = $state.raw<{ page: string; best: Suggestion | undefined }>();
  let inGoalBox = $state(document.activeElement?.id === "goal");

  const page = $derived(live.tab?.loading || live.tab?.dialog || live.tab?.problem ? undefined : live.tab?.url);
  const moment = $derived({ page, touches: live.touches });
  const best = $derived(found?.page === page && conversation.draft === "" ? found?.best : undefined);
  const isSeen = seen(() => best?.step);

  $effect(() => {
    const asked = moment;
    const { page } = asked;
    if (!page) return;
    const timer = setTimeout(() => {
      ask({ command: "suggest" }, "suggestions").then(
        ({ suggestions }) => {
          if (asked === moment) found = { page, best: suggestions[0] };
        },
        (error: unknown) => {
          // Nobody asked for a suggestion, so a missing one is no reason to interrupt.
          console.warn(`No suggestion: ${sentence(error)}`);
          found = undefined;
        },
      );
    }, REST_MS);
    return () => {
      clearTimeout(timer);
    };
  });

  function key(event: KeyboardEvent) {
    if (!best || event.repeat || event.shiftKey || event.altKey || event.isComposing) return;
    const wanted = event.ctrlKey || event.metaKey ? event.key === "j" : event.key === "Enter" && inGoalBox;
    if (!wanted) return;
    event.preventDefault();
    event.stopPropagation();
    take(best);
  }

  function take({ step }: Suggestion) {
    void conversation.start(step);
  }

  const focused = () => (inGoalBox = document.activeElement?.id === "goal");
</script>

<svelte:window onkeydowncapture={key} onfocusin={focused} onfocusout={() => (inGoalBox = false)} />

{#if best}
  <button
    class="suggestion row"
    title="{best.step}: what came next here {percent(best.probability)} of the time"
    disabled={!isSeen()}
    onclick={() => {
      take(best);
    }}
  >
    <Sparkles size={14} />
    <span class="grow clip">{capital(best.step)}</span>
    <span class="meta">{percent(best.probability)}</span>
    <kbd>{inGoalBox ? "Enter" : onMac() ? "⌘J" : "Ctrl+J"}</kbd>
  </button>
{/if}

<style>
  button {
    flex: none;
    height: 32px;
    margin: 6px 12px 0;
    padding: 0 6px 0 10px;
    border-radius: 8px;
    background: var(--accent-soft);
    color: var(--accent-ink);
  }
  kbd {
    min-width: 44px;
    padding: 1px 5px;
    border: 1px solid var(--edge);
    border-radius: 4px;
    background: var(--surface);
    color: var(--muted);
    font: inherit;
    font-size: 11px;
    text-align: center;
  }
</style>
