<!-- Where the workflow starts, and its steps. -->
<script lang="ts">
  import ExternalLink from "@lucide/svelte/icons/external-link";
  import { send } from "../../transport";
  import { getDraft } from "./draft.svelte";
  import Field from "./Field.svelte";
  import { list, text } from "./file";
  import Flaws from "./Flaws.svelte";
  import StepList from "./StepList.svelte";
  import { TOP } from "./steps";

  const draft = getDraft();
  const url = $derived(text(draft.file.at(["url"])));

  async function open() {
    await draft.settle();
    await draft.editing.run(() => send({ command: "input", input: { kind: "open", address: url } }));
  }

  const name = (typed: string) =>
    draft.edit((file) => {
      file.set(["name"], typed.trim());
    });
</script>

<div class="start stack">
  {#if !draft.base.edition}
    <Field label="Name" value={text(draft.file.at(["name"]))} onchange={name} />
  {/if}
  <Flaws path={["name"]} />
  <Field
    label="Start page"
    placeholder="The page that is open"
    value={url}
    onchange={(it: string) => draft.put(["url"], it.trim())}
  >
    <button
      class="button"
      title="Open it in the tab"
      aria-label="Open the start page"
      disabled={!url || url.includes("{{")}
      onclick={open}
    >
      <ExternalLink size={14} />Open
    </button>
  </Field>
  <Flaws path={["url"]} />
</div>
{#if list(draft.file.at(TOP)).length === 0}
  <p class="none muted"><b>No steps yet.</b> Write one in plain words, or pick its element in the tab.</p>
{/if}
<StepList path={TOP} label="Steps" />

<style>
  .start {
    margin-bottom: 8px;
    padding: 4px 4px 12px;
    border-bottom: 1px solid var(--line);
  }
  .none {
    padding: 8px 12px 4px;
  }
  b {
    color: var(--ink);
  }
</style>
