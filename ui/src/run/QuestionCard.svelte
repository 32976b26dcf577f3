<script lang="ts">
  import MessageCircleQuestionMark from "@lucide/svelte/icons/message-circle-question-mark";
  import Problem from "../Problem.svelte";
  import type { RunId, UserAnswer, UserQuestionKind } from "../protocol";
  import { seen } from "../seen.svelte";
  import { Task } from "../task.svelte";
  import { send } from "../transport";
  import { handFocusBack } from "./focus";
  import type { QuestionEntry } from "./run.svelte";

  const KINDS: Record<UserQuestionKind, { title: string; prompt?: string; done?: string; decline: string }> = {
    ask: { title: "Tiller has a question", prompt: "Your answer", decline: "Don't answer" },
    element: {
      title: "Which element?",
      prompt: "Describe it another way",
      done: "I did it in the tab",
      decline: "Give up",
    },
    hand_over: { title: "The tab is yours", done: "Done, carry on", decline: "Give up" },
    confirm: { title: "Is it done?", done: "Yes", decline: "No" },
  };
  const { run, entry, pending }: { run: RunId; entry: QuestionEntry; pending: boolean } = $props();
  const { id, kind, text, choices } = $derived(entry.question);
  const { title, prompt, done, decline } = $derived(KINDS[kind]);
  const answering = new Task();
  const isSeen = seen(() => (pending ? id : undefined));
  const disabled = $derived(answering.busy || !isSeen());
  let typed = $state("");

  const answer = (answer: UserAnswer) => answering.run(() => send({ command: "answer", run, id, answer }));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void answer({ kind: "text", text: typed.trim() });
  }

  function said(answer: UserAnswer): string | undefined {
    if (answer.kind === "text") return answer.text;
    if (answer.kind === "choice") return choices[answer.index]?.label;
    // A question that ran out of time is declined too, so a decline is not quoted as the user's words.
    return answer.kind === "done" ? done : kind === "confirm" ? "Not confirmed" : "Not answered";
  }
</script>

{#if pending}
  <section class="waiting stack" aria-label="Question" aria-live="polite" {@attach handFocusBack}>
    <h3 class="row warn"><MessageCircleQuestionMark size={16} />{title}</h3>
    <p class="prose">{text}</p>
    {#each choices as choice, index (index)}
      <button class="choice row" {disabled} onclick={() => answer({ kind: "choice", index })}>
        <b>{index + 1}</b><span class="prose">{choice.label}</span>
      </button>
    {/each}
    {#if prompt}
      <form class="row" onsubmit={submit}>
        <input aria-label={prompt} placeholder={prompt} bind:value={typed} />
        <button class={["button", { primary: !done }]} disabled={answering.busy || typed.trim() === ""}>Answer</button>
      </form>
    {/if}
    <div class="row">
      {#if done}
        <button class={["button", { primary: !prompt }]} {disabled} onclick={() => answer({ kind: "done" })}>
          {done}
        </button>
      {/if}
      <button class="button" {disabled} onclick={() => answer({ kind: "decline" })}>{decline}</button>
    </div>
    <Problem text={answering.problem} />
  </section>
{:else}
  <div class="past">
    <MessageCircleQuestionMark size={14} class="muted" />
    <div>
      <p class="muted prose">{text}</p>
      <p class="prose">{entry.answer ? said(entry.answer) : "Not answered"}</p>
    </div>
  </div>
{/if}

<style>
  section {
    margin: 6px 0;
  }
  .choice {
    padding: 6px 9px;
    border: 1px solid var(--edge);
    background: var(--surface);
  }
  .choice:hover {
    background: var(--hover);
  }
  .choice b {
    flex: none;
    width: 18px;
    border-radius: 9px;
    background: #f0a22e;
    color: #1b1e25;
    font-size: 11px;
    line-height: 18px;
    text-align: center;
  }
  .past {
    display: flex;
    gap: 8px;
    padding: 4px 6px;
  }
  .past :global(svg) {
    margin-top: 2px;
  }
</style>
