<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { SiteSettings } from "../protocol";
  import { LEVEL } from "../run/wording";
  import { getLibrary } from "../workflows/library.svelte";
  import LinesField from "./LinesField.svelte";
  import TextField from "./TextField.svelte";
  import ProfileSignIns from "./ProfileSignIns.svelte";

  /** `here` is the live tab's site. */
  let { sites = $bindable(), here }: { sites: SiteSettings[]; here: string } = $props();
  const library = getLibrary();
  let opened = $state<number>();

  function add() {
    const host = sites.some((site) => site.host === here) ? "" : here;
    const privacy = { masked_fields: [], masked_patterns: [], no_screenshots: false, local_model_only: false };
    opened = sites.length;
    sites = [...sites, { host, name: null, url: null, level: null, sign_in: null, profile_sign_ins: {}, ...privacy }];
  }

  function remove(index: number) {
    opened = undefined;
    sites = sites.toSpliced(index, 1);
  }

  function summary(site: SiteSettings): string {
    const parts = [
      site.name && site.host,
      site.level && `approvals: ${site.level}`,
      site.sign_in && "signs in by itself",
      site.masked_fields.length + site.masked_patterns.length > 0 && "masked",
      site.no_screenshots && "no screenshots",
      site.local_model_only && "local model only",
    ];
    return parts.filter(Boolean).join(" · ") || "No rules of its own";
  }
</script>

{#each sites as site, index (index)}
  <details class="card" open={opened === index}>
    <summary class="row">
      <div class="grow">
        <h3 class="clip">{site.name ?? (site.host || "New site")}</h3>
        <p class="meta clip">{summary(site)}</p>
      </div>
      <ChevronRight size={15} class="muted" />
    </summary>
    <div class="stack">
      <label class="field">
        <span>Host</span>
        <input required spellcheck="false" placeholder="example.com, with its subdomains" bind:value={site.host} />
      </label>
      <TextField label="Name" placeholder="For goals such as “in Linear”" bind:value={site.name} />
      <TextField label="Start page" placeholder="Where such a goal starts; else the host" bind:value={site.url} />
      <label class="field">
        <span>Approvals here</span>
        <select bind:value={site.level}>
          <option value={null}>As everywhere else</option>
          {#each Object.entries(LEVEL) as [level, { word }] (level)}<option value={level}>{word}</option>{/each}
        </select>
      </label>
      <label class="field">
        <span>Sign-in workflow</span>
        <select bind:value={site.sign_in}>
          <option value={null}>None: hand the tab to me</option>
          {#each library.workflows ?? [] as { name } (name)}<option value={name}>{name}</option>{/each}
          {#if site.sign_in !== null && !library.find(site.sign_in)}
            <option value={site.sign_in}>{site.sign_in} (no such workflow)</option>
          {/if}
        </select>
      </label>
      <ProfileSignIns bind:signIns={site.profile_sign_ins} />
      <LinesField
        label="Masked fields"
        placeholder="A field's label or a column's header on each line"
        bind:lines={site.masked_fields}
      />
      <LinesField
        label="Masked patterns"
        placeholder="A regular expression on each line"
        bind:lines={site.masked_patterns}
      />
      <label class="row"><input type="checkbox" bind:checked={site.no_screenshots} />Take no screenshots</label>
      <label class="row">
        <input type="checkbox" bind:checked={site.local_model_only} />Show it only to a model on this computer
      </label>
      <div>
        <button
          type="button"
          class="button small"
          onclick={() => {
            remove(index);
          }}
        >
          Remove site
        </button>
      </div>
    </div>
  </details>
{/each}
<div><button type="button" class="button" onclick={add}>Add a site</button></div>

<style>
  details {
    padding: 0;
  }
  summary {
    padding: 7px 10px;
  }
  [open] > summary :global(svg) {
    transform: rotate(90deg);
  }
  .stack {
    gap: 10px;
    padding: 3px 10px 10px;
  }
</style>
