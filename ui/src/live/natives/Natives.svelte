<!-- What a browser draws outside the page, and so outside the picture. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Popup, PopupAnswer, Size } from "../../protocol";
  import { chooseUpload, sentence } from "../../transport";
  import type { Live } from "../live.svelte";
  import ColourPicker from "./ColourPicker.svelte";
  import ContextMenu from "./ContextMenu.svelte";
  import { extensions } from "./files";
  import Floating from "./Floating.svelte";
  import MomentPicker from "./MomentPicker.svelte";
  import OptionList from "./OptionList.svelte";
  import SignIn from "./SignIn.svelte";
  import Suggestions from "./Suggestions.svelte";

  /** `onleave` gives the keyboard back to the page. */
  const { live, viewport, onleave }: { live: Live; viewport: Size; onleave: () => void } = $props();
  /** It goes at once, before the Engine has heard the answer. */
  let answered = $state(0);
  const popup = $derived(live.tab?.natives.popup?.id === answered ? null : live.tab?.natives.popup);
  const copied = $derived(live.tab?.natives.copied);
  let [lastCopied, lastChooser] = [0, 0];

  function reply(id: number, answer: PopupAnswer) {
    live.input.push({ kind: "answer_popup", popup: id, answer });
  }

  function close(answer: PopupAnswer = { kind: "dismiss" }) {
    if (!popup) return;
    answered = popup.id;
    reply(answered, answer);
    if (document.activeElement?.closest(".screen")) onleave();
  }

  function pick(value: string) {
    close({ kind: "value", value });
  }

  async function chooseFiles({ id, offer }: Popup) {
    if (offer.kind !== "files" || id <= lastChooser) return;
    lastChooser = id;
    const paths = await chooseUpload({ ...offer, extensions: extensions(offer.accept) });
    reply(id, paths.length > 0 ? { kind: "files", paths } : { kind: "dismiss" });
  }

  $effect(() => {
    if (popup) chooseFiles(popup).catch((error: unknown) => (live.refusal = sentence(error)));
  });

  $effect(() => {
    if (!copied || copied.id <= lastCopied) return;
    lastCopied = copied.id;
    untrack(() => {
      void copy(copied.text);
      reply(copied.id, { kind: "dismiss" });
    });
  });

  async function copy(text: string) {
    await navigator.clipboard.writeText(text).catch((error: unknown) => {
      live.refusal = `The text did not reach the clipboard, so copy it again: ${sentence(error)}`;
    });
  }
</script>

{#if popup}
  {#key popup.id}
    {const { anchor, offer } = $derived(popup)}
    {#if offer.kind === "sign_in"}
      <SignIn {...offer} onanswer={close} />
    {:else if offer.kind !== "files"}
      <Floating {anchor} {viewport} modal={offer.kind !== "suggestions"} ondismiss={close}>
        {#if offer.kind === "list"}
          <OptionList options={offer.options} onanswer={close} />
        {:else if offer.kind === "suggestions"}
          <Suggestions options={offer.options} onanswer={close} />
        {:else if offer.kind === "menu"}
          <ContextMenu {live} menu={offer} oncopy={copy} onclose={close} />
        {:else if offer.input === "color"}
          <ColourPicker value={offer.value} onpick={pick} />
        {:else}
          <MomentPicker picker={offer} onpick={pick} />
        {/if}
      </Floating>
    {/if}
  {/key}
{/if}
