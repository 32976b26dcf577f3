<!-- A page's alert, confirm or prompt. The browser's picture leaves these out. -->
<script lang="ts">
  import type { BrowserDialog } from "../protocol";

  interface Props {
    dialog: BrowserDialog;
    url: string;
    onanswer: (accept: boolean, text: string | null) => void;
  }
  const { dialog, url, onanswer }: Props = $props();
  let text = $derived(dialog.default_text);
  const leaving = $derived(dialog.kind === "beforeunload");
  const site = $derived(/^https?:\/\/(?:[^/]*@)?([^/]+)/.exec(url)?.[1] ?? "This page");

  // Only from the page: someone who is typing in the sidebar must not answer it by accident.
  function takeKeys(form: HTMLElement) {
    const page = document.activeElement?.closest(".screen")?.querySelector("textarea");
    if (!page) return;
    form.querySelector<HTMLElement>("input, .primary")?.focus();
    form.querySelector("input")?.select();
    return () => {
      page.focus();
    };
  }

  function accept(event: SubmitEvent) {
    event.preventDefault();
    onanswer(true, dialog.kind === "prompt" ? text : null);
  }
</script>

<div class="shade" role="alertdialog" aria-labelledby="page-dialog">
  <form class="stack" onsubmit={accept} {@attach takeKeys}>
    <h2 id="page-dialog" class="clip">{leaving ? "Leave this page?" : `${site} says`}</h2>
    <p class="prose">{leaving ? "Changes that you made may not be saved." : dialog.message}</p>
    {#if dialog.kind === "prompt"}<input aria-label="Your answer to the page" bind:value={text} />{/if}
    <div class="row">
      {#if dialog.kind !== "alert"}
        <button
          type="button"
          class="button"
          onclick={() => {
            onanswer(false, null);
          }}
        >
          {leaving ? "Stay" : "Cancel"}
        </button>
      {/if}
      <button class="button primary">{leaving ? "Leave" : "OK"}</button>
    </div>
  </form>
</div>

<style>
  .shade {
    position: absolute;
    inset: 0;
    padding: 64px 20px;
    background: #0000004d;
  }
  form {
    max-width: 400px;
    margin: 0 auto;
    padding: 16px;
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  p {
    max-height: 40vh;
    overflow: auto;
  }
  .row {
    justify-content: flex-end;
    margin-top: 6px;
  }
</style>
