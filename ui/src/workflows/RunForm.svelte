<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import { SvelteMap } from "svelte/reactivity";
  import type { Conversation } from "../chat/conversation.svelte";
  import DryRun from "../chat/DryRun.svelte";
  import { fileName } from "../format";
  import PathField from "../PathField.svelte";
  import type { ParameterSummary, WorkflowSummary } from "../protocol";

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
  {#each workflow.parameters as parameter (parameter.name)}
    {const { name, label, file, password } = $derived(parameter)}
    {#if file}
      <PathField
        {label}
        kind="file"
        placeholder={parameter.default ? `A file, such as ${parameter.default}` : "A file"}
        required
        bind:value={() => value(parameter), (path: string) => typed.set(name, path)}
      />
    {:else}
      <label class="field">
        <span>{label}</span>
        {#if parameter.default?.includes("\n")}
          <textarea rows="4" bind:value={() => value(parameter), (text: string) => typed.set(name, text)}></textarea>
        {:else}
          <input
            type={password ? "password" : "text"}
            required={password}
            spellcheck="false"
            bind:value={() => value(parameter), (text: string) => typed.set(name, text)}
          />
        {/if}
      </label>
    {/if}
  {/each}
  <DryRun {conversation} />
  <button class="button primary" disabled={conversation.busy}><Play size={13} fill="currentColor" />Run</button>
</form>

<style>
  form {
    gap: 10px;
  }
</style>
