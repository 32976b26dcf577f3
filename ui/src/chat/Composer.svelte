<script lang="ts">
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import Braces from "@lucide/svelte/icons/braces";
  import Square from "@lucide/svelte/icons/square";
  import { cost } from "../format";
  import Problem from "../Problem.svelte";
  import { send } from "../transport";
  import type { Conversation } from "./conversation.svelte";

  interface Props {
    conversation: Conversation;
    model: string | undefined;
    onsettings: () => void;
  }
  const { conversation, model, onsettings }: Props = $props();
  const SCHEMA_EXAMPLE =
    '{"type": "array", "items": {"type": "object", "properties": {"customer": {"type": "string"}}}}';
  const run = $derived(conversation.running);
  const text = $derived(conversation.draft.trim());
  const prompt = $derived(
    run ? (run.question ? "Answer the question…" : "Add a correction…") : "Type a goal, or ask about the page…",
  );
  let withSchema = $state(false);
  let schema = $state("");

  async function submit(event: Event) {
    event.preventDefault();
    if (text === "" || conversation.sending.busy) return;
    const draft = conversation.draft;
    const sent = await (run ? conversation.tell(run, text) : conversation.start(text, withSchema ? { schema } : {}));
    if (sent && conversation.draft.startsWith(draft)) conversation.draft = conversation.draft.slice(draft.length);
  }

  function key(event: KeyboardEvent) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) void submit(event);
  }
</script>

<form class="stack" onsubmit={submit}>
  <Problem text={conversation.sending.problem} />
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
        bind:value={schema}></textarea>
    {/if}
    <div class="bar row">
      {#if run}
        <span class="meta grow clip status">
          {#if run.waiting}<b class="warn">{run.pending ? "Waiting for you" : "Paused"}</b>{:else}<b>Working</b>{/if}
          {#if run.steps.length > 0}· step {run.steps.length} · {cost(run.cost)}{/if}
        </span>
        <button
          type="button"
          class="button small"
          onclick={() => conversation.sending.run(() => send({ command: "stop", run: run.id }))}
        >
          <Square size={10} fill="currentColor" />Stop
        </button>
      {:else}
        <button type="button" class="chip meta clip" title="Choose a model" onclick={onsettings}>
          {model ?? "No model: plain steps only"}
        </button>
        <span class="grow"></span>
        <button
          type="button"
          class="chip meta row"
          aria-pressed={withSchema}
          title="Get the answer as data that fits a JSON schema"
          onclick={() => (withSchema = !withSchema)}
        >
          <Braces size={13} />Schema
        </button>
      {/if}
      <button class="button small primary send" aria-label="Send" title="Send (Enter)" disabled={text === ""}>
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
    gap: 6px;
    padding: 4px 6px 6px;
  }
  .status {
    padding-left: 5px;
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
    width: 25px;
    padding: 0;
  }
</style>
