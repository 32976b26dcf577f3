<!-- One page in the tab strip. -->
<script lang="ts">
  import CircleDot from "@lucide/svelte/icons/circle-dot";
  import Hand from "@lucide/svelte/icons/hand";
  import Loader from "@lucide/svelte/icons/loader";
  import X from "@lucide/svelte/icons/x";
  import type { TabPage } from "../protocol";
  import { isBlank, pageName } from "./page";
  import SiteIcon from "./SiteIcon.svelte";
  import type { Activity } from "./tabs.svelte";

  const SIGNS = {
    working: { Icon: Loader, look: "spin", says: "working" },
    waiting: { Icon: Hand, look: "warn", says: "waiting for you" },
    recording: { Icon: CircleDot, look: "bad", says: "recording" },
  };

  interface Props {
    page: TabPage;
    front: boolean;
    activity: Activity | undefined;
    onshow: (event: MouseEvent) => void;
    onclose: () => void;
    onkeydown: (event: KeyboardEvent) => void;
  }
  const { page, front, activity, onshow, onclose, onkeydown }: Props = $props();
  const name = $derived(pageName(page));
  const sign = $derived(activity && SIGNS[activity]);

  function keepInSight(tab: HTMLElement) {
    if (front) tab.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function middleClick(event: MouseEvent) {
    if (event.button === 1) onclose();
  }
</script>

<div class={["tab", { front, asks: activity === "waiting" }]} {@attach keepInSight}>
  <button
    class="name"
    aria-current={front}
    tabindex={front ? 0 : -1}
    title={[name, isBlank(page.url) ? "" : page.url.slice(0, 200), sign && `(${sign.says})`].filter(Boolean).join("\n")}
    onmousedown={onshow}
    onclick={(event) => {
      // A screen reader or a key, for which no button went down.
      if (event.detail === 0) onshow(event);
    }}
    onmouseup={middleClick}
    {onkeydown}
  >
    {#if page.loading && !sign}<Loader size={16} class="spin loading" />{:else}<SiteIcon icon={page.icon} />{/if}
    <span class="grow clip">{name}</span>
    {#if sign}<span class="sign" role="img" aria-label={sign.says}><sign.Icon size={14} class={sign.look} /></span>{/if}
  </button>
  <button class="close" aria-label="Close {name}" title="Close" tabindex={front ? 0 : -1} onclick={onclose}>
    <X size={13} />
  </button>
</div>

<style>
  .tab {
    display: flex;
    flex: 1;
    align-items: center;
    height: 28px;
    border: 1px solid transparent;
    border-radius: 7px;
    color: var(--muted);
  }
  .tab:hover {
    background: var(--hover);
  }
  .tab.front {
    border-color: var(--edge);
    background: var(--surface);
    color: var(--ink);
  }
  .tab.asks:not(.front) {
    border-color: var(--warn-line);
    background: var(--warn-soft);
    color: var(--ink);
  }
  .name {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 7px;
    height: 100%;
    padding: 0 2px 0 7px;
    cursor: default;
    font-size: 12px;
  }
  .name :global(.loading) {
    color: var(--muted);
  }
  .sign,
  .close {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
  }
  .close {
    width: 20px;
    height: 20px;
    margin-right: 3px;
    border-radius: 4px;
    color: var(--muted);
  }
  .close:hover {
    background: var(--line);
    color: var(--ink);
  }
  .tab:not(.front, :hover) .close {
    display: none;
  }
  .tab:not(.front, :hover) .name {
    padding-right: 7px;
  }
</style>
