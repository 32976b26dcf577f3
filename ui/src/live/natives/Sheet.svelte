<!-- A question that stops the page until it is answered. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    text: string;
    accept: string;
    /** Left out where there is nothing to refuse. */
    refuse?: string | undefined;
    onanswer: (accepted: boolean) => void;
    children: Snippet;
  }
  const { title, text, accept, refuse, onanswer, children }: Props = $props();
  const id = $props.id();

  // Someone who is typing in the sidebar must not answer it by accident.
  function takeKeys(form: HTMLElement) {
    const focus = document.activeElement;
    if (focus?.closest("aside") || focus instanceof HTMLInputElement) return;
    form.querySelector<HTMLElement>("input, .primary")?.focus();
    form.querySelector("input")?.select();
    return () => {
      if (document.activeElement === document.body || form.contains(document.activeElement)) {
        document.querySelector<HTMLElement>(".screen > textarea")?.focus({ preventScroll: true });
      }
    };
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onanswer(true);
  }

  function key(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    onanswer(refuse === undefined);
  }
</script>

<div class="shade" role="alertdialog" tabindex="-1" aria-labelledby={id} aria-describedby="{id}-text" onkeydown={key}>
  <form class="stack" onsubmit={submit} {@attach takeKeys}>
    <h2 {id} class="prose">{title}</h2>
    <p id="{id}-text" class="prose">{text}</p>
    {@render children()}
    <div class="row">
      {#if refuse}
        <button
          type="button"
          class="button"
          onclick={() => {
            onanswer(false);
          }}
        >
          {refuse}
        </button>
      {/if}
      <button class="button primary">{accept}</button>
    </div>
  </form>
</div>

<style>
  .shade {
    position: absolute;
    inset: 0;
    z-index: 2;
    padding: 64px 20px;
    outline: none;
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
