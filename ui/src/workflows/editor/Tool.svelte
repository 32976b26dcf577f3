<!-- A small button with only an icon. -->
<script lang="ts">
  import type X from "@lucide/svelte/icons/x";
  import { onMac } from "../../platform";

  interface Props {
    label: string;
    Icon: typeof X;
    onclick: () => unknown;
    /** Its shortcut, for the tooltip. */
    keys?: string;
    disabled?: boolean;
  }
  const { label, Icon, onclick, keys, disabled = false }: Props = $props();
  const shortcut = $derived(keys?.replace("Mod", onMac() ? "⌘" : "Ctrl"));
</script>

<button class="icon-button" aria-label={label} title={shortcut ? `${label} (${shortcut})` : label} {disabled} {onclick}>
  <Icon size={14} />
</button>

<style>
  button {
    width: 26px;
    height: 26px;
  }
</style>
