<!-- A shortcut, as the keys that it is pressed with. -->
<script lang="ts">
  import { onMac } from "./platform";
  import { parts } from "./shortcuts";

  const NAMES: Record<string, string> = {
    ...{ Control: "Ctrl", Meta: "⌘", Alt: onMac() ? "⌥" : "Alt", PageUp: "PgUp", PageDown: "PgDn" },
    ...{ ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" },
  };
  const { keys }: { keys: string } = $props();
</script>

<span>
  {#each parts(keys) as part (part)}<kbd>{NAMES[part] ?? part}</kbd>{/each}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 2px;
  }
  kbd {
    min-width: 19px;
    padding: 0 4px;
    border: 1px solid var(--line);
    border-radius: 4px;
    background: var(--sunken);
    color: var(--muted);
    font: inherit;
    font-size: 11px;
    font-weight: 400;
    line-height: 17px;
    text-align: center;
  }
</style>
