<!-- What a tab shows before it has a page. -->
<script lang="ts">
  import GraduationCap from "@lucide/svelte/icons/graduation-cap";
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import Search from "@lucide/svelte/icons/search";
  import { host } from "../format";
  import Keys from "../Keys.svelte";
  import { focusPart, focusPicture } from "../parts";
  import type { SiteSettings } from "../protocol";
  import { pageName } from "./page";
  import SiteIcon from "./SiteIcon.svelte";
  import type { Tabs } from "./tabs.svelte";

  const MOST_CLOSED = 5;
  const { tabs, sites, ongoal }: { tabs: Tabs; sites: SiteSettings[]; ongoal: () => void } = $props();
  const { live } = $derived(tabs);
  const named = $derived(sites.filter(({ name }) => name));
  const closed = $derived(tabs.strip.closed.slice(0, MOST_CLOSED));

  function visit(address: string) {
    focusPicture();
    void live.deliver({ kind: "open", address });
  }
</script>

<section class="cover scroll" aria-label="New tab">
  <div class="stack">
    <div class="ways">
      <button
        class="row"
        onclick={() => {
          focusPart("toolbar");
        }}
      >
        <Search size={16} /><span class="grow clip">Search or enter an address</span><Keys keys="Mod+L" />
      </button>
      <button class="row" onclick={ongoal}>
        <MessageSquare size={16} /><span class="grow clip">Give Tiller a goal</span><Keys keys="Mod+K" />
      </button>
    </div>
    <h2 class="meta">Sites</h2>
    <ul>
      {#each named as site, index (index)}
        <li>
          <button
            class="row"
            onclick={() => {
              visit(site.url ?? site.host);
            }}
          >
            <SiteIcon icon={null} /><span class="clip">{site.name}</span><span class="grow clip muted">
              {site.host}
            </span>
          </button>
        </li>
      {/each}
      <li>
        <button
          class="row"
          disabled={live.home === undefined}
          onclick={() => {
            visit(live.home ?? "");
          }}
        >
          <GraduationCap size={16} class="muted" /><span class="clip">Ledgerly</span>
          <span class="grow clip muted">The practice site</span>
        </button>
      </li>
    </ul>
    {#if closed.length > 0}
      <h2 class="meta">Recently closed</h2>
      <ul aria-label="Recently closed">
        {#each closed as page, index (index)}
          <li>
            <button class="row" title={page.url} onclick={() => tabs.reopen(index)}>
              <SiteIcon icon={page.icon} /><span class="clip">{pageName(page)}</span>
              <span class="grow clip muted">{host(page.url)}</span>
            </button>
          </li>
        {/each}
      </ul>
    {/if}
  </div>
</section>

<style>
  .cover {
    position: absolute;
    inset: 0;
    background: var(--surface);
  }
  .stack {
    gap: 4px;
    max-width: 480px;
    margin: 0 auto;
    padding: 15vh 24px 24px;
  }
  .ways {
    border: 1px solid var(--line);
    border-radius: 10px;
    overflow: hidden;
  }
  button {
    gap: 10px;
    width: 100%;
    padding: 7px 13px;
  }
  button:hover {
    background: var(--sunken);
  }
  .ways button {
    padding: 13px 12px;
    border-radius: 0;
    outline-offset: -3px;
    font-size: 14px;
    font-weight: 500;
  }
  .ways button + button {
    border-top: 1px solid var(--line);
  }
  .ways :global(svg) {
    color: var(--accent-ink);
  }
  h2 {
    margin-top: 20px;
    padding: 0 13px;
  }
</style>
