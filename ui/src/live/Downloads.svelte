<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Download from "@lucide/svelte/icons/download";
  import File from "@lucide/svelte/icons/file";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import X from "@lucide/svelte/icons/x";
  import type { Command, ListedDownload } from "../protocol";
  import { Task } from "../task.svelte";
  import { send } from "../transport";
  import { browsing } from "./browsing.svelte";
  import Flyout from "./Flyout.svelte";

  const task = new Task();
  const downloads = $derived(browsing.state.downloads);
  const ended = $derived(downloads.filter(({ stage }) => stage.kind !== "running"));
  let seen = $state.raw<string[]>([]);
  const news = $derived(downloads.filter(({ id }) => !seen.includes(id)));
  const newest = $derived(ended.find(({ id }) => !seen.includes(id)));

  $effect(() => {
    if (browsing.showsDownloads) seen = ended.map(({ id }) => id);
    else task.problem = null;
  });

  function size(bytes: number): string {
    const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3);
    const number = (bytes / 1000 ** power).toLocaleString("en", { maximumFractionDigits: 1 });
    return `${number} ${["bytes", "kB", "MB", "GB"][power] ?? ""}`;
  }

  function standing({ stage, bytes, total_bytes }: ListedDownload): string {
    if (stage.kind === "running")
      return total_bytes ? `${size(bytes)} of ${size(total_bytes)}` : `${size(bytes)} so far`;
    if (stage.kind === "failed") return `Failed · ${stage.why}`;
    return stage.kind === "saved" ? `Done · ${size(bytes)}` : "Cancelled";
  }

  /** For a button that goes once it is pressed, which would take the focus with it. */
  function sendLast(event: MouseEvent, command: Command) {
    if (event.target instanceof Element) event.target.closest<HTMLElement>("[role=dialog]")?.focus();
    void task.run(() => send(command));
  }
</script>

<Flyout label="Downloads" bind:open={browsing.showsDownloads}>
  {#snippet icon()}
    <Download size={16} />
    {#if news.length > 0}
      <span class={["badge", { failed: newest?.stage.kind === "failed" }]} data-count={news.length}></span>
    {/if}
  {/snippet}
  {#if downloads.length === 0}
    <div class="empty">
      <Download size={20} /><b>No downloads yet</b>Files that you or a run download are listed here.
    </div>
  {:else}
    <ul>
      {#each downloads as download (download.id)}
        {const { id, name, stage, bytes, total_bytes } = $derived(download)}
        <li class="row">
          {#if stage.kind === "failed"}<CircleAlert size={16} class="bad" />{:else}<File size={16} class="muted" />{/if}
          <div class="grow">
            <p class="clip" title={stage.kind === "saved" ? stage.path : name}>{name}</p>
            {#if stage.kind === "running" && total_bytes}
              <progress aria-label={name} value={bytes} max={total_bytes}></progress>
            {/if}
            <p class="meta prose">{standing(download)}</p>
          </div>
          {#if stage.kind === "running"}
            <button
              class="icon-button"
              aria-label="Cancel {name}"
              title="Cancel"
              onclick={(event) => {
                sendLast(event, { command: "cancel_download", id });
              }}
            >
              <X size={15} />
            </button>
          {:else if stage.kind === "saved"}
            <button
              class="icon-button"
              aria-label="Show {name} in its folder"
              title="Show in folder"
              onclick={() => task.run(() => send({ command: "show_download", id }))}
            >
              <FolderOpen size={16} />
            </button>
          {/if}
        </li>
      {/each}
    </ul>
    {#if task.problem}<p class="problem bad prose" role="alert">{task.problem}</p>{/if}
    {#if ended.length > 0}
      <div class="foot row">
        <span class="meta grow">Clearing keeps the files.</span>
        <button
          class="button small"
          onclick={(event) => {
            sendLast(event, { command: "clear_downloads" });
          }}
        >
          Clear the list
        </button>
      </div>
    {/if}
  {/if}
</Flyout>
<span class="spoken" role="status">{newest ? `${newest.name}: ${standing(newest)}` : ""}</span>

<style>
  .badge {
    position: absolute;
    top: 0;
    right: -1px;
    min-width: 14px;
    padding: 0 3px;
    border-radius: 7px;
    background: var(--accent);
    color: #fff;
    font-size: 10px;
    font-weight: 600;
    line-height: 14px;
    text-align: center;
  }
  .badge::after {
    content: attr(data-count);
  }
  .badge.failed {
    background: var(--bad);
    color: var(--surface);
  }
  .empty {
    padding: 22px 28px;
  }
  ul {
    max-height: min(360px, 55vh);
    overflow: hidden auto;
  }
  li {
    gap: 10px;
    padding: 5px 2px 5px 8px;
  }
  progress {
    display: block;
    width: 100%;
    height: 4px;
    margin: 3px 0;
    overflow: hidden;
    border-radius: 2px;
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: var(--line);
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  .problem {
    padding: 4px 8px;
  }
  .foot {
    margin: 5px -6px 0;
    padding: 6px 8px 0 14px;
    border-top: 1px solid var(--line);
  }
  .spoken {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
</style>
