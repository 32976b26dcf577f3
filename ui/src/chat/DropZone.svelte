<!-- Takes files that are dropped anywhere on the window, for the next goal. -->
<script lang="ts" module>
  import { type Drag, sentence, watchDrags } from "../transport";

  // The shell is asked once, however often this is drawn anew.
  let hear: ((drag: Drag) => void) | undefined;
  watchDrags((drag) => hear?.(drag)).catch((error: unknown) => {
    console.warn(`Files cannot be dropped: ${sentence(error)}`);
  });
</script>

<script lang="ts">
  import FileUp from "@lucide/svelte/icons/file-up";
  import type { Conversation } from "./conversation.svelte";

  const { conversation }: { conversation: Conversation } = $props();
  let over = $state(false);

  $effect(() => {
    hear = (drag) => {
      over = drag.kind === "entered";
      if (drag.kind !== "dropped" || drag.files.length + drag.others.length === 0) return;
      conversation.attachments.add(drag.files, drag.others);
      conversation.reveal();
    };
  });
</script>

{#if over}
  <div class="drop empty" role="status">
    <FileUp size={24} />
    <b>Drop to attach</b>
    <p>Your next goal may upload these files, and no others.</p>
  </div>
{/if}

<style>
  .drop {
    position: absolute;
    inset: 8px;
    z-index: 1;
    justify-content: center;
    border: 1.5px dashed var(--accent-ink);
    border-radius: 10px;
    background: var(--accent-soft);
    color: var(--accent-ink);
    pointer-events: none;
  }
</style>
