<script lang="ts">
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import { onMount, tick, untrack } from "svelte";
  import Chat from "./chat/Chat.svelte";
  import { Conversation } from "./chat/conversation.svelte";
  import { host } from "./format";
  import History from "./history/History.svelte";
  import LivePane from "./live/LivePane.svelte";
  import { Live } from "./live/live.svelte";
  import Settings from "./settings/Settings.svelte";
  import { Preferences } from "./settings/preferences.svelte";
  import { Library, setLibrary } from "./workflows/library.svelte";
  import Workflows from "./workflows/Workflows.svelte";

  const VIEWS = ["Chat", "Workflows", "History", "Settings"] as const;
  let view = $state<(typeof VIEWS)[number]>("Chat");
  const conversation = new Conversation(() => (view = "Chat"));
  const library = setLibrary(new Library(() => (view = "Workflows")));
  const live = new Live(conversation.hear);
  const preferences = new Preferences();

  onMount(() => void live.open());

  // Runs and other Tiller programs change workflows and settings too, so both are read again at every turn.
  const turn = $derived({ view, running: conversation.running });
  $effect(() => {
    const { view } = turn;
    untrack(() => {
      void library.load();
      if (view === "Settings" || !preferences.saved) void preferences.load();
    });
  });

  async function writeGoal(text?: string) {
    view = "Chat";
    if (text !== undefined) conversation.draft = text;
    await tick();
    document.getElementById("goal")?.focus();
  }

  // Caught on the way down, since the live tab takes every other key, Tab too.
  function shortcut(event: KeyboardEvent) {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
    if (event.key === "k") void writeGoal();
    else if (event.key === "l") document.getElementById("address")?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // The web view's own menu offers Reload, which would lose the conversation. On text it offers only editing.
  function menu(event: MouseEvent) {
    const editing = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (!editing && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window onkeydowncapture={shortcut} oncontextmenu={menu} />

<div class="window">
  <LivePane {live} run={conversation.acting} />
  <aside>
    <header class="row">
      <nav class="grow" aria-label="Sidebar">
        {#each VIEWS as name (name)}
          <button aria-current={view === name} onclick={() => (view = name)}>
            {name}
            {#if name === "Chat" && view !== name && conversation.busy}
              {const waiting = $derived(conversation.acting?.waiting)}
              {const red = $derived(conversation.recording.active)}
              <span
                class={["dot", { amber: waiting, red }]}
                role="img"
                aria-label={red ? "recording" : waiting ? "waiting for you" : "running"}
              ></span>
            {/if}
          </button>
        {/each}
      </nav>
      <button
        class="icon-button"
        aria-label="New chat"
        title="New chat"
        disabled={conversation.running !== undefined}
        onclick={() => {
          conversation.clear();
          void writeGoal();
        }}
      >
        <SquarePen size={16} />
      </button>
    </header>
    <div class="view" hidden={view !== "Chat"}>
      <Chat
        {conversation}
        {live}
        showing={view === "Chat"}
        model={preferences.saved?.model?.name}
        onsettings={() => (view = "Settings")}
      />
    </div>
    <div class="view" hidden={view !== "Workflows"}><Workflows {conversation} /></div>
    {#if view === "History"}
      <div class="view"><History {conversation} onreuse={(goal: string) => void writeGoal(goal)} /></div>
    {/if}
    <div class="view" hidden={view !== "Settings"}>
      <Settings {preferences} here={host(live.tab?.url)} showing={view === "Settings"} />
    </div>
  </aside>
</div>

<style>
  .window {
    display: grid;
    grid-template: 100vh / 1fr clamp(360px, 31vw, 480px);
  }
  aside,
  .view {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  aside {
    border-left: 1px solid var(--line);
  }
  header {
    flex: none;
    height: 46px;
    padding: 0 8px;
    border-bottom: 1px solid var(--line);
  }
  nav {
    display: flex;
    gap: 2px;
  }
  nav button {
    position: relative;
    padding: 5px 10px;
    color: var(--muted);
    font-weight: 500;
  }
  nav button:hover {
    color: var(--ink);
  }
  nav button[aria-current="true"] {
    background: var(--hover);
    color: var(--ink);
  }
  .dot {
    position: absolute;
    top: 5px;
    right: 2px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--accent);
  }
  .dot.amber {
    background: #e08a0c;
  }
  .dot.red {
    background: var(--bad);
  }
</style>
