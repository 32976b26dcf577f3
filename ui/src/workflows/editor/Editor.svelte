<!-- Edits one workflow: its sides, undoing, saving, and not losing anything on the way out. -->
<script lang="ts">
  import FileX from "@lucide/svelte/icons/file-x";
  import Redo2 from "@lucide/svelte/icons/redo-2";
  import Undo2 from "@lucide/svelte/icons/undo-2";
  import { onDestroy, tick, untrack } from "svelte";
  import type { Conversation } from "../../chat/conversation.svelte";
  import { count } from "../../format";
  import Heading from "../../Heading.svelte";
  import Problem from "../../Problem.svelte";
  import type { Edition } from "../../protocol";
  import { isPressed } from "../../shortcuts";
  import { widen } from "../../sidebar.svelte";
  import { Task } from "../../task.svelte";
  import { ask } from "../../transport";
  import { getLibrary } from "../library.svelte";
  import Revisions from "../Revisions.svelte";
  import Switch from "../../Switch.svelte";
  import { focusSelected } from "./arrange";
  import { Draft, setDraft, type Flaw } from "./draft.svelte";
  import { list, text } from "./file";
  import FileSide from "./FileSide.svelte";
  import { keepDraft, unedited, type Kept } from "./kept";
  import Outdated from "./Outdated.svelte";
  import { picker } from "./picker.svelte";
  import PickList from "./PickList.svelte";
  import Setup from "./Setup.svelte";
  import { single, TOP } from "./steps";
  import StepsSide from "./StepsSide.svelte";
  import Tool from "./Tool.svelte";
  import { setTrial, Trial } from "./trial.svelte";
  import TrialDock from "./TrialDock.svelte";

  /** In milliseconds. Typing in the file is checked once it pauses. */
  const PAUSE = 300;
  const { start, conversation, showing }: { start: Kept; conversation: Conversation; showing: boolean } = $props();
  const library = getLibrary();
  const draft = setDraft(new Draft(untrack(() => start)));
  const trial = setTrial(new Trial(draft, () => conversation));
  const [saving, checking] = [new Task(), new Task()];
  let side = $state("Steps");
  let leaving = $state(false);
  let isKept = $state(true);
  let root: HTMLElement;

  const { edition } = $derived(draft.base);
  const now = $derived(edition ? library.find(edition.name) : undefined);
  const outdated = $derived(edition && library.workflows && !saving.busy && now?.saved_ms !== edition.saved_ms);
  const sides = $derived(["Steps", "Setup", "File", ...(now ? ["Revisions"] : [])]);
  if (draft.changed) draft.notice = "These edits were not saved when Tiller closed.";

  $effect(() => (showing ? widen() : undefined));
  $effect(() => {
    library.unsaved = draft.changed;
    const { base, text, typedFrom } = draft;
    const work = () => {
      isKept = keepDraft(text === base.text ? undefined : { base, text, typedFrom });
      void checking.run(() => draft.check());
    };
    const timer = setTimeout(work, untrack(() => side) === "File" ? PAUSE : 0);
    return () => {
      clearTimeout(timer);
    };
  });
  // With nothing of the user's to lose, the editor follows a heal or an import.
  $effect(() => {
    if (outdated && now && !draft.changed && !saving.problem) void untrack(reload);
  });
  // A pick is for the draft, the tab and the view that it began in.
  const scene = $derived([showing, side, draft.text, draft.selected, conversation, conversation.busy]);
  $effect(() => {
    if (scene.length > 0)
      untrack(() => {
        picker.end();
      });
  });
  onDestroy(() => {
    picker.end();
  });

  function reload() {
    return saving.run(async () => {
      if (edition) draft.adopt(unedited(await ask({ command: "show_workflow", name: edition.name }, "workflow")).base);
      await library.load();
    });
  }

  /** The side that has a form for it. */
  function sideOf({ path: [part, entry] }: Flaw): string {
    if (part === "name" || part === "url" || (part === "steps" && entry !== undefined)) return "Steps";
    const isEntry = entry !== undefined && ["parameters", "outputs", "states"].includes(String(part));
    return isEntry || part === "goal" ? "Setup" : "File";
  }
  // The Steps side says in its own way that there are none.
  const flaws = $derived(draft.flaws.filter(({ line }) => line !== null || list(draft.file.at(TOP)).length > 0));

  async function show(flaw: Flaw) {
    if (side !== "File") side = sideOf(flaw);
    draft.select(side === "Steps" && flaw.path[0] === "steps" ? single(flaw.path) : undefined);
    await tick();
    if (draft.selected) await focusSelected(".form :is(input, select)");
    else root.querySelector(".flaw")?.scrollIntoView({ block: "nearest" });
  }

  const save = (over: Edition | null) =>
    saving.run(async () => {
      if (!(await draft.settle())) throw new Error("Nothing was saved.");
      const [flaw] = await draft.check();
      if (flaw) {
        if (flaw.line !== null) await show(flaw);
        throw new Error(
          flaw.line === null ? `Nothing was saved. ${flaw.cause}` : "Nothing was saved. Mend what is marked first.",
        );
      }
      const sent = draft.text;
      const saved = await ask({ command: "save_draft", text: sent, over }, "workflow").finally(() => library.load());
      draft.base = unedited(saved).base;
      if (draft.text === sent) draft.text = draft.base.text;
      const renamed = draft.base.text === sent ? "" : " Its name stays: Rename is on the workflow's page.";
      draft.notice = `Saved as revision ${saved.workflow.revision}.${renamed} ${draft.notice.includes("forgotten") ? draft.notice : ""}`;
    });

  const problem = $derived(
    draft.editing.problem ?? (outdated && draft.changed ? null : saving.problem) ?? checking.problem,
  );
  $effect(() => {
    if (draft.text) saving.problem = null;
  });

  function close() {
    keepDraft();
    library.closeEditor(now?.name);
  }

  function finish() {
    if (saving.busy) return;
    if (draft.changed || !edition) void save(edition);
    else close();
  }

  async function leave() {
    await draft.settle();
    leaving = draft.changed;
    if (!leaving) close();
  }

  function key(event: KeyboardEvent) {
    if (!showing || event.defaultPrevented || !(event.target === document.body || root.contains(event.target as Node)))
      return;
    // The fields of a trial or a pick are no part of the workflow, and undo for themselves.
    const edits = !(event.target instanceof Element && event.target.closest(".dock :is(input, textarea)"));
    if (isPressed("Mod+S", event)) void save(edition);
    else if (edits && isPressed("Mod+Z", event)) void draft.travel(-1);
    else if (edits && (isPressed("Mod+Shift+Z", event) || isPressed("Mod+Y", event))) void draft.travel(1);
    else if (isPressed("Mod+Enter", event) && draft.selected && trial.possible) void trial.begin();
    else if (event.key !== "Escape") return;
    else if (picker.aim) picker.end();
    else if (leaving) leaving = false;
    else
      void focusSelected().then(() => {
        draft.select(undefined);
      });
    event.preventDefault();
  }
</script>

<svelte:window onkeydown={key} />

<div
  class="workflow-editor"
  bind:this={root}
  {@attach (it: HTMLElement) => {
    it.querySelector("button")?.focus();
  }}
>
  <Heading
    title={edition?.name ?? (text(draft.file.at(["name"])) || "New workflow")}
    back="Close the editor"
    onback={leave}
  >
    {#if flaws[0]}
      {const first = $derived(flaws[0])}
      <button class="button small bad" onclick={() => show(first)}>{count(flaws.length, "problem")}</button>
    {/if}
    <Tool
      label="Undo the last edit"
      keys="Mod+Z"
      Icon={Undo2}
      disabled={!draft.canUndo}
      onclick={() => draft.travel(-1)}
    />
    <Tool label="Redo" keys="Mod+Shift+Z" Icon={Redo2} disabled={!draft.canRedo} onclick={() => draft.travel(1)} />
    <button class="button primary save" onclick={finish}>
      {draft.changed || !edition ? "Save" : "Done"}
    </button>
  </Heading>
  <div class="top stack">
    {#if leaving}
      <div class="waiting row wrap" role="alert">
        <p class="grow"><b>Your edits are not saved.</b></p>
        <button
          class="button small"
          onclick={() => (leaving = false)}
          {@attach (it: HTMLElement) => {
            it.focus();
          }}
        >
          Keep editing
        </button>
        <button class="button small bad" onclick={close}>Discard</button>
        <button
          class="button small primary"
          onclick={async () => {
            leaving = false;
            if (await save(edition)) close();
          }}
        >
          Save and close
        </button>
      </div>
    {/if}
    {#if edition && outdated && (draft.changed || !now)}
      <Outdated base={edition} {now} onsave={() => save(now ?? null)} ondiscard={now ? reload : close} />
    {/if}
    <Switch
      label="Side"
      choices={sides}
      bind:chosen={() => side, (to: string) => void draft.settle().then(() => (side = to))}
    />
    <Problem text={problem} />
    {#if !isKept}<p class="warn">These edits are too large to outlast the window, so save before you close it.</p>{/if}
  </div>
  {#if side === "File"}
    <FileSide />
  {:else}
    {#key side}
      <div class="scroll">
        {#if side === "Revisions" && now}
          <div class="past"><Revisions workflow={now} /></div>
        {:else if !draft.file.data}
          <div class="empty">
            <FileX size={22} />
            <b>The file cannot be read</b>
            <p class="prose">{draft.flaws[0]?.cause}</p>
            <button class="button" onclick={() => (side = "File")}>Mend the file</button>
          </div>
        {:else if side === "Setup"}
          <Setup />
        {:else}
          <StepsSide />
        {/if}
      </div>
    {/key}
  {/if}
  {#if picker.aim}
    <PickList />
  {:else if trial.run ?? trial.asking ?? trial.task.problem}
    <TrialDock />
  {/if}
  <p class="status meta prose" role="status">
    {draft.notice || (draft.changed ? "Not saved yet" : edition ? `Revision ${edition.revision}` : "A new workflow")}
  </p>
</div>

<style>
  .workflow-editor {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .save {
    width: 60px;
    height: 27px;
    margin-right: 4px;
  }
  .top {
    flex: none;
    padding: 4px 12px 8px;
  }
  .scroll {
    padding: 0 8px 24px;
  }
  .past {
    padding: 4px;
  }
  .status {
    flex: none;
    padding: 5px 12px;
    border-top: 1px solid var(--line);
  }

  /* What the editor's parts have in common. */
  .workflow-editor :global {
    .wrap {
      flex-wrap: wrap;
    }
    .more {
      display: flex;
      align-items: center;
      gap: 5px;
      width: fit-content;
      padding: 3px 6px 3px 3px;
      color: var(--muted);
      font-size: 12px;
    }
    .more:hover {
      background: var(--hover);
      color: var(--ink);
    }
    .check {
      display: flex;
      flex: none;
      align-items: center;
      gap: 6px;
      min-height: 24px;
    }
    .badge {
      flex: none;
      height: 19px;
      padding: 0 6px;
      border: 1px solid var(--line);
      border-radius: 9px;
      color: var(--muted);
      font-size: 11px;
      line-height: 17px;
    }
    .dock {
      flex: none;
      max-height: 55%;
      padding: 8px 12px;
      border-top: 1px solid var(--edge);
    }
  }
</style>
