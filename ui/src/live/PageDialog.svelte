<!-- A page's alert, confirm or prompt. The browser's picture leaves these out. -->
<script lang="ts">
  import type { BrowserDialog } from "../protocol";
  import Sheet from "./natives/Sheet.svelte";

  interface Props {
    dialog: BrowserDialog;
    url: string;
    onanswer: (accept: boolean, text: string | null) => void;
  }
  const { dialog, url, onanswer }: Props = $props();
  // The tab's state comes anew at every change, and must not undo what has been typed.
  const offered = $derived(dialog.default_text);
  let text = $derived(offered);
  const leaving = $derived(dialog.kind === "beforeunload");
  const site = $derived(/^https?:\/\/(?:[^/]*@)?([^/]+)/.exec(url)?.[1] ?? "This page");
</script>

{#key `${dialog.kind} ${dialog.message}`}
  <Sheet
    title={leaving ? "Leave this page?" : `${site} says`}
    text={leaving ? "Changes that you made may not be saved." : dialog.message}
    accept={leaving ? "Leave" : "OK"}
    refuse={leaving ? "Stay" : dialog.kind === "alert" ? undefined : "Cancel"}
    onanswer={(accept: boolean) => {
      onanswer(accept, accept && dialog.kind === "prompt" ? text : null);
    }}
  >
    {#if dialog.kind === "prompt"}<input aria-label="Your answer to the page" bind:value={text} />{/if}
  </Sheet>
{/key}
