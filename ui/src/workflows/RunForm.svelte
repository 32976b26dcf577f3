<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import { SvelteMap } from "svelte/reactivity";
  import type { Conversation } from "../chat/conversation.svelte";
  import DryRun from "../chat/DryRun.svelte";
  import { fileName } from "../format";
  import type { ParameterSummary, WorkflowSummary } from "../protocol";
  import Parameters from "./Parameters.svelte";

  interface Props {
    workflow: WorkflowSummary;
    conversation: Conversation;
    /** An earlier run's, in place of the recorded values and of the workflow's own start page. */
    values?: Record<string, string>;
    url?: string;
  }
  const { workflow, conversation, values: earlier = {}, url }: Props = $props();
  const typed = new SvelteMap<string, string>();

  // A recorded file is only a name: the run may upload nothing but what is chosen here.
  const value = ({ name, file, default: recorded }: ParameterSummary) =>
    typed.get(name) ?? (file ? "" : (earlier[name] ?? recorded ?? ""));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const { name, parameters } = workflow;
    const values = Object.fromEntries(
      parameters.map((each) => [each.name, each.file ? fileName(value(each)) : value(each)]),
    );
    const files = parameters.filter(({ file }) => file).map(value);
    void conversation.start("", { workflow: { name, revision: null, values }, files, url });
  }
</script>

<form class="stack" onsubmit={submit}>
  <Parameters parameters={workflow.parameters} {value} {typed} />
  <DryRun {conversation} />
  <button class="button primary" disabled={conversation.busy}><Play size={13} fill="currentColor" />Run</button>
</form>

<style>
  form {
    gap: 10px;
  }
</style>
