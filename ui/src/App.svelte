<script lang="ts">
  import SettingsIcon from "@lucide/svelte/icons/settings";
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import { onMount, tick, untrack } from "svelte";
  import Chat from "./chat/Chat.svelte";
  import { host } from "./format";
  import History from "./history/History.svelte";
  import Insights from "./insights/Insights.svelte";
  import LivePane from "./live/LivePane.svelte";
  import { nextPart } from "./parts";
  import Alerts from "./schedules/Alerts.svelte";
  import SchedulePage from "./schedules/SchedulePage.svelte";
  import { Schedules, setSchedules } from "./schedules/schedules.svelte";
  import Settings from "./settings/Settings.svelte";
  import { Preferences } from "./settings/preferences.svelte";
  import { hearShortcut } from "./shortcuts";
  import ShortcutSheet from "./ShortcutSheet.svelte";
  import { sidebar } from "./sidebar.svelte";
  import Splitter from "./Splitter.svelte";
  import CloseQuestion from "./tabs/CloseQuestion.svelte";
  import NewTab from "./tabs/NewTab.svelte";
  import { isBlank } from "./tabs/page";
  import Strip from "./tabs/Strip.svelte";
  import { Tabs } from "./tabs/tabs.svelte";
  import Pointing from "./workflows/editor/Pointing.svelte";
  import { Library, setLibrary } from "./workflows/library.svelte";
  import Workflows from "./workflows/Workflows.svelte";

  const VIEWS = ["Chat", "Workflows", "History", "Insights"] as const;
  let view = $state<(typeof VIEWS)[number] | "Settings" | "Schedule">("Chat");
  let showingShortcuts = $state(false);
  const tabs = new Tabs(() => (view = "Chat"));
  const { live } = tabs;
  const conversation = $derived(tabs.conversation);
  const library = setLibrary(new Library(() => (view = "Workflows")));
  const preferences = new Preferences();
  const schedules = setSchedules(new Schedules(() => (view = "Schedule")));
  const section = $derived(view === "Schedule" ? "Workflows" : view);

  // A pop-up that its opener writes into has no address either.
  const isNewTab = $derived(
    live.tab?.tabs.length === 1 &&
      isBlank(live.tab.url) &&
      isBlank(live.tab.title) &&
      !live.tab.problem &&
      !live.opening.busy,
  );

  onMount(() => {
    void tabs.open();
    void schedules.watch();
  });

  // Runs and other Tiller programs change workflows and settings too, so both are read again at every turn.
  const turn = $derived({ view, running: conversation.running, reload });
  $effect(() => {
    untrack(turn.reload);
  });
  function reload() {
    void library.load();
    void preferences.load();
  }

  // A page that is resized under a run may lay itself out anew in the middle of a step.
  $effect(() => {
    sidebar.hold(conversation.running !== undefined);
  });

  const going = $derived(tabs.strip.tabs.filter((tab) => tabs.activity(tab)).length + schedules.going);

  async function writeGoal(text?: string) {
    view = "Chat";
    if (text !== undefined) conversation.draft = text;
    await tick();
    document.getElementById("goal")?.focus();
  }

  function leaveSchedule() {
    view = "Workflows";
    document.querySelector<HTMLElement>("aside header [aria-current=true]")?.focus();
  }

  const showShortcuts = () => (showingShortcuts = true);

  function shortcut(event: KeyboardEvent) {
    if (document.querySelector("dialog:modal")) return;
    hearShortcut(event, { live, tabs, writeGoal: () => void writeGoal(), nextPart, showShortcuts });
  }

  // The web view's own menu offers Reload, which would lose the conversation. On text it offers only editing.
  function menu(event: MouseEvent) {
    const editing = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (!editing && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window onkeydowncapture={shortcut} oncontextmenu={menu} onfocus={reload} />

<div class="window" style:--sidebar="{sidebar.width}px">
  <Strip {tabs} onshortcuts={showShortcuts} />
  <LivePane {live} run={conversation.acting}>
    {#if isNewTab}<NewTab {tabs} sites={preferences.saved?.sites ?? []} ongoal={() => void writeGoal()} />{/if}
    <Pointing {live} />
  </LivePane>
  <aside>
    <Splitter />
    <header class="row">
      <nav class="grow" aria-label="Sidebar">
        {#each VIEWS as name (name)}
          <button aria-current={section === name} onclick={() => (view = name)}>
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
          void tabs.newChat();
          void writeGoal();
        }}
      >
        <SquarePen size={16} />
      </button>
      <button
        class="icon-button"
        aria-label="Settings"
        title="Settings"
        aria-current={view === "Settings"}
        onclick={() => (view = "Settings")}
      >
        <SettingsIcon size={16} />
      </button>
    </header>
    <Alerts showing={view === "Schedule" ? schedules.opened : undefined} />
    <div class="view" hidden={view !== "Chat"}>
      <!-- A list of one, so that work that outlasts a change of tab still has its own conversation. -->
      {#each [conversation] as own (own)}
        <Chat
          conversation={own}
          {live}
          showing={view === "Chat"}
          model={preferences.saved?.model?.name}
          onsettings={() => (view = "Settings")}
        />
      {/each}
    </div>
    <div class="view" hidden={view !== "Workflows"}>
      <Workflows {conversation} showing={view === "Workflows"} here={live.tab?.url} />
    </div>
    {#if view === "Schedule"}
      <div class="view">
        {#key schedules.visit}
          <SchedulePage {conversation} onreuse={(goal: string) => void writeGoal(goal)} onclose={leaveSchedule} />
        {/key}
      </div>
    {/if}
    {#if view === "Insights"}
      <div class="view"><Insights {conversation} {going} onreuse={(goal: string) => void writeGoal(goal)} /></div>
    {/if}
    {#if view === "History"}
      <div class="view"><History {conversation} {going} onreuse={(goal: string) => void writeGoal(goal)} /></div>
    {/if}
    <div class="view" hidden={view !== "Settings"}>
      <Settings {preferences} here={host(live.tab?.url)} showing={view === "Settings"} />
    </div>
  </aside>
</div>
<CloseQuestion {tabs} />
{#if showingShortcuts}<ShortcutSheet onclose={() => (showingShortcuts = false)} />{/if}

<style>
  .window {
    display: grid;
    grid-template: var(--top-bar) minmax(0, 1fr) / minmax(0, 1fr) var(--sidebar);
    height: 100vh;
  }
  aside,
  .view {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  aside {
    position: relative;
    grid-area: 1 / 2 / 3;
    border-left: 1px solid var(--line);
  }
  header {
    flex: none;
    gap: 0;
    height: var(--top-bar);
    padding: 0 8px;
    border-bottom: 1px solid var(--line);
  }
  nav {
    display: flex;
    gap: 2px;
  }
  nav button {
    position: relative;
    flex: none;
    padding: 4px 8px;
    color: var(--muted);
    font-weight: 500;
  }
  nav button:hover {
    color: var(--ink);
  }
  header button[aria-current="true"] {
    background: var(--hover);
    color: var(--ink);
  }
  .dot {
    position: absolute;
    top: 3px;
    right: 0;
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
