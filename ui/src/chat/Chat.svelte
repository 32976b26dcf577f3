<script lang="ts">
  import { host } from "../format";
  import type { Live } from "../live/live.svelte";
  import type { SampleGoal } from "../protocol";
  import RunView from "../run/RunView.svelte";
  import Composer from "./Composer.svelte";
  import type { Conversation } from "./conversation.svelte";
  import DropZone from "./DropZone.svelte";
  import Recorder from "./Recorder.svelte";
  import Samples from "./Samples.svelte";
  import Suggestion from "./Suggestion.svelte";
  import Welcome from "./Welcome.svelte";

  interface Props {
    conversation: Conversation;
    live: Live;
    showing: boolean;
    model: string | undefined;
    onsettings: () => void;
  }
  const { conversation, live, showing, model, onsettings }: Props = $props();
  const { samples } = $derived(live);
  let list: HTMLElement;
  /** The newest line is kept in sight, unless the user has gone to read something else. */
  let following = $state(true);
  let [lastTop, lastHeight] = [0, 0];

  // Someone who is working through the samples is offered the rest.
  const untried = $derived.by(() => {
    const urls = conversation.runs.map((run) => run.start?.url);
    const onlySamples = urls.every((url) => samples.some((sample) => sample.url === url));
    return onlySamples && !conversation.busy ? samples.filter((sample) => !urls.includes(sample.url)) : [];
  });

  // A new goal, a question and a result are all worth an interruption.
  const turn = $derived(conversation.acting?.pending ?? conversation.running);
  $effect(() => {
    if (turn) following = true;
  });

  $effect(() => {
    const shown = conversation;
    shown.inFront = true;
    return () => (shown.inFront = false);
  });

  function follow(content: HTMLElement) {
    const observer = new ResizeObserver(() => {
      if (following && conversation.runs.length > 0) list.scrollTop = list.scrollHeight;
      if (following) [lastTop, lastHeight] = [list.scrollTop, list.scrollHeight];
    });
    observer.observe(content);
    if (content.parentElement) observer.observe(content.parentElement);
    return () => {
      observer.disconnect();
    };
  }

  function scrolled() {
    if (list.scrollHeight - list.scrollTop - list.clientHeight < 8) following = true;
    // It moves up when lines are folded away too, and that is not the user's doing.
    else if (list.scrollTop < lastTop && list.scrollHeight >= lastHeight) following = false;
    [lastTop, lastHeight] = [list.scrollTop, list.scrollHeight];
  }

  function opened(event: Event) {
    if (event.target instanceof Element && event.target.closest("summary, .gap")) following = false;
  }
</script>

<div class="chat">
  <DropZone {conversation} />
  <div class="scroll" bind:this={list} onscroll={scrolled} onclickcapture={opened}>
    <div class="content" {@attach follow}>
      {#each conversation.runs as run (run.id)}
        <RunView {run} live reading={!following} oncontinue={conversation.continuation(run)} />
      {:else}
        <Welcome {model} {onsettings} />
      {/each}
      {#if untried.length > 0}
        <Samples
          title={conversation.runs.length === 0 ? "Try one on the practice site" : "Try another"}
          samples={untried}
          disabled={conversation.sending.busy}
          onpick={({ goal, url }: SampleGoal) => void conversation.start(goal, { url })}
        />
      {/if}
    </div>
  </div>
  {#if conversation.recording.active}
    <Recorder recording={conversation.recording} />
  {:else}
    {#if showing && !conversation.running}<Suggestion {conversation} {live} />{/if}
    <Composer {conversation} site={host(live.tab?.url)} {model} {onsettings} />
  {/if}
</div>

<style>
  .chat {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .content {
    padding: 6px 12px;
  }
</style>
