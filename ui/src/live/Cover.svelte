<!-- What shows in place of the page. -->
<script lang="ts">
  import type Clock from "@lucide/svelte/icons/clock";
  import type { Snippet } from "svelte";

  interface Props {
    Icon: typeof Clock;
    title: string;
    text: string;
    address?: string | undefined;
    role?: "alert" | "status";
    children: Snippet;
  }
  const { Icon, title, text, address, role = "alert", children }: Props = $props();
</script>

<div class="cover" {role}>
  <div class="stack">
    <span class="emblem"><Icon size={22} /></span>
    <h2>{title}</h2>
    <p class="muted prose">{text}</p>
    {#if address}<p class="address clip" title={address}>{address}</p>{/if}
    <div class="row">{@render children()}</div>
  </div>
</div>

<style>
  .cover {
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
    padding: 28px 28px 12vh;
    background: var(--sunken);
  }
  .stack {
    width: min(420px, 100%);
  }
  .emblem {
    display: grid;
    place-items: center;
    width: 44px;
    height: 44px;
    margin-bottom: 6px;
    border: 1px solid var(--line);
    border-radius: 11px;
    background: var(--surface);
    color: var(--muted);
  }
  h2 {
    font-size: 18px;
  }
  .address {
    font: 12px/1.6 var(--mono);
  }
  .row {
    gap: 12px;
    margin-top: 8px;
  }
</style>
