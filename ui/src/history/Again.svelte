<!-- What stands between "Run again" and a new run: a workflow's values, or something that the user should know. -->
<script lang="ts">
  import type { Conversation } from "../chat/conversation.svelte";
  import type { Run } from "../run/run.svelte";
  import { getLibrary } from "../workflows/library.svelte";
  import RunForm from "../workflows/RunForm.svelte";
  import { callOf, lack } from "./again";

  interface Props {
    run: Run;
    conversation: Conversation;
    onedit: () => void;
    onstart: () => void;
  }
  const { run, conversation, onedit, onstart }: Props = $props();
  const library = getLibrary();
  const call = $derived(callOf(run));
  const name = $derived(call?.name ?? run.batch?.plan.workflow);
  const workflow = $derived(name === undefined ? undefined : library.find(name));
  const lacking = $derived(lack(run));
</script>

<section class="card stack" aria-label="Run again">
  {#if run.result?.may_have_submitted}
    <p class="warn">This run may have sent something already. Check the site first, or it may be sent twice.</p>
  {/if}
  {#if name !== undefined && !workflow}
    <p class="prose">There is no workflow called “{name}” now. It was renamed or deleted.</p>
  {:else if workflow && call}
    <p class="muted prose">Runs {workflow.name} as it is now, with this run's values.</p>
    <RunForm {workflow} {conversation} values={call.values} url={run.start?.url ?? undefined} />
  {:else if workflow}
    <p>A batch starts from its workflow, where you choose the sheet and which rows to run.</p>
    <div>
      <button
        class="button primary"
        onclick={() => {
          library.open(workflow.name);
        }}
      >
        Open the workflow
      </button>
    </div>
  {:else if lacking}
    <p>{lacking}</p>
    <div><button class="button primary" onclick={onedit}>Edit it in the chat</button></div>
  {:else}
    <div><button class="button primary" disabled={conversation.busy} onclick={onstart}>Run it anyway</button></div>
  {/if}
</section>
