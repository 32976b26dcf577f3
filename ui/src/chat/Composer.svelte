<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import Braces from "@lucide/svelte/icons/braces";
  import CircleDot from "@lucide/svelte/icons/circle-dot";
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import X from "@lucide/svelte/icons/x";
  import { fileName } from "../format";
  import Problem from "../Problem.svelte";
  import { ask } from "../transport";
  import Controls from "./Controls.svelte";
  import type { Conversation } from "./conversation.svelte";
  import PasswordWarning from "./PasswordWarning.svelte";

  interface Props {
    conversation: Conversation;
    /** The live tab's. */
    site: string;
    model: string | undefined;
    onsettings: () => void;
  }
  const { conversation, site, model, onsettings }: Props = $props();
  const SCHEMA_EXAMPLE =
    '{"type": "array", "items": {"type": "object", "properties": {"customer": {"type": "string"}}}}';
  const { running, acting: run, sending, attachments, withSchema } = $derived(conversation);
  const text = $derived(conversation.draft.trim());
  const prompt = $derived.by(() => {
    if (run) return run.question ? "Answer the question…" : "Add a correction…";
    return conversation.dryRun
      ? "Type a goal to try out. Nothing will be done…"
      : "Type a goal, or ask about the page…";
  });
  /** The text in which a password was seen. Editing it takes the warning away. */
  let warned = $state<string>();

  async function submit(event: Event) {
    event.preventDefault();
    if (text === "" || sending.busy) return;
    const [goal, draft] = [text, conversation.draft];
    const checked = await sending.run(async () => {
      warned = (await ask({ command: "spot_passwords", goal }, "goal_passwords")).count > 0 ? goal : undefined;
    });
    if (checked && warned === undefined) await deliver(goal, draft);
  }

  /** `draft` is what the box held, and is cleared once `words` are sent. */
  async function deliver(words: string, draft: string) {
    warned = undefined;
    const options = { schema: withSchema ? conversation.schema : undefined, files: attachments.paths };
    // After a dry run the files are wanted again, for the real one.
    const usesFiles = !run && !conversation.dryRun;
    if (!(await (run ? conversation.tell(run, words) : conversation.start(words, options)))) return;
    if (usesFiles) attachments.remove(options.files);
    if (conversation.draft.startsWith(draft)) conversation.draft = conversation.draft.slice(draft.length);
  }

  function vetted(words: string) {
    conversation.draft = words;
    void deliver(words, words);
  }

  function key(event: KeyboardEvent) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) void submit(event);
  }
</script>

{#if warned === text}
  <div class="warning"><PasswordWarning goal={text} {site} onsend={vetted} /></div>
{/if}
<form class="stack" onsubmit={submit}>
  <Problem text={sending.problem ?? attachments.adding.problem} />
  <div class="box">
    <!-- The unseen copy of the text makes the box as tall as it needs to be. -->
    <div class="goal" data-text="{conversation.draft} ">
      <!-- svelte-ignore a11y_autofocus -->
      <textarea
        id="goal"
        aria-label="Goal"
        placeholder={prompt}
        rows="2"
        autofocus
        bind:value={conversation.draft}
        onkeydown={key}></textarea>
    </div>
    {#if withSchema && !run}
      <textarea
        class="schema"
        aria-label="JSON schema"
        placeholder="A JSON schema for the answer, such as {SCHEMA_EXAMPLE}"
        rows="5"
        spellcheck="false"
        bind:value={conversation.schema}></textarea>
    {/if}
    {#if attachments.paths.length > 0}
      <div class="files row" role="group" aria-label="Files for the next goal">
        {#each attachments.paths as path (path)}
          <button
            type="button"
            class="button small"
            aria-label="Remove {fileName(path)}"
            title={path}
            onclick={() => {
              attachments.remove([path]);
              document.getElementById("goal")?.focus();
            }}
          >
            <Paperclip size={12} class="muted" /><span class="clip">{fileName(path)}</span><X size={12} />
          </button>
        {/each}
      </div>
    {/if}
    <div class="bar row">
      {#if run && running}
        <Controls {conversation} {running} acting={run} />
      {:else}
        <button
          type="button"
          class="chip meta clip"
          title={model ? "Choose a model" : "Only plain steps run. Choose a model"}
          onclick={onsettings}
        >
          {model ?? "No model"}
        </button>
        <span class="grow"></span>
        <button
          type="button"
          class="chip meta row"
          aria-label="Attach files"
          title="Attach files that the goal may upload. You can also drop them on the window"
          disabled={attachments.adding.busy}
          onclick={() => attachments.choose()}
        >
          <Paperclip size={13} />
        </button>
        <button
          type="button"
          class="chip meta row"
          aria-label="Schema"
          aria-pressed={withSchema}
          title="Get the answer as data that fits a JSON schema"
          onclick={() => (conversation.withSchema = !withSchema)}
        >
          <Braces size={13} />
        </button>
        <button
          type="button"
          class="chip meta row"
          title="Do a chore yourself, and keep it as a workflow"
          onclick={() => conversation.record()}
        >
          <CircleDot size={13} />Record
        </button>
        <button
          type="button"
          class="chip meta row"
          aria-pressed={conversation.dryRun}
          title="Find and judge each step, and do none"
          onclick={() => (conversation.dryRun = !conversation.dryRun)}
        >
          <FlaskConical size={13} />Dry run
        </button>
      {/if}
      <button
        class="button small primary send"
        aria-label="Send"
        title="Send (Enter)"
        disabled={text === ""}
        hidden={run !== undefined && text === ""}
      >
        <ArrowUp size={15} />
      </button>
    </div>
  </div>
</form>

<style>
  form {
    flex: none;
    padding: 6px 12px 12px;
  }
  .warning {
    flex: none;
    padding: 6px 12px 0;
  }
  .files {
    flex-wrap: wrap;
    gap: 4px;
    max-height: 90px;
    overflow: auto;
    padding: 2px 10px;
  }
  .files button {
    max-width: 100%;
  }
  .box {
    border: 1px solid var(--edge);
    border-radius: 10px;
  }
  .box:has(textarea:focus) {
    border-color: var(--accent-ink);
    box-shadow: 0 0 0 2px var(--accent-soft);
  }
  .goal {
    display: grid;
  }
  textarea,
  .goal::after {
    grid-area: 1 / 1;
    max-height: 30vh;
    padding: 9px 11px 2px;
    border: 0;
    outline: 0;
    background: none;
    overflow-wrap: anywhere;
  }
  .goal::after {
    content: attr(data-text);
    overflow: hidden;
    visibility: hidden;
    white-space: pre-wrap;
  }
  .schema {
    border-top: 1px solid var(--line);
    border-radius: 0;
    font: 11.5px/1.5 var(--mono);
  }
  .bar {
    gap: 2px;
    padding: 4px 6px 6px;
  }
  .chip {
    gap: 4px;
    padding: 4px 5px;
  }
  .chip.row {
    flex: none;
  }
  .chip:hover {
    background: var(--hover);
  }
  .chip[aria-pressed="true"] {
    background: var(--accent-soft);
    color: var(--accent-ink);
  }
  .send {
    margin-left: 2px;
    width: 25px;
    padding: 0;
  }
</style>
