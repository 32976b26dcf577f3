<!-- What there is to say of one step, but for the steps inside it. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { getLibrary } from "../library.svelte";
  import Condition from "./Condition.svelte";
  import DeedForm from "./DeedForm.svelte";
  import { getDraft } from "./draft.svelte";
  import Entries from "./Entries.svelte";
  import Field from "./Field.svelte";
  import { keys, list, numeric, text, type Keys, type Path, type Value } from "./file";
  import { kindOf } from "./steps";
  import TargetField from "./TargetField.svelte";

  const SOURCES = { rows: "The rows of a table or list", list: "A list that I write", value: "A value that is a list" };
  const { path, step }: { path: Path; step: Keys } = $props();
  const [draft, library] = [getDraft(), getLibrary()];
  const kind = $derived(kindOf(step));
  const source = $derived("rows" in step ? "rows" : Array.isArray(step.in) ? "list" : "value");

  const put = (key: string, value: Value | undefined) => draft.put([...path, key], value);
  /** For a key that must stay even when it is empty. `stale` is what was true only of its old value. */
  const set = (key: string, value: Value, stale?: string) =>
    draft.edit((file) => {
      if (stale !== undefined && value !== step[key]) file.remove([...path, stale]);
      file.set([...path, key], value);
    });

  const take = (from: string) =>
    from === "rows" ? set("rows", "", "in") : set("in", from === "list" ? [] : "", "rows");
  const call = (name: string) =>
    draft.edit((file) => {
      file.set([...path, "call"], name);
      const needed = library
        .find(name)
        ?.parameters.filter((it) => it.default === null && !(it.name in keys(step.with)));
      for (const parameter of needed ?? []) file.set([...path, "with", parameter.name], "");
    });
</script>

<div class="form stack">
  {#if kind === "do"}
    <DeedForm {path} {step} />
  {:else if kind === "if"}
    <Condition path={[...path, "if"]} label="If" />
    {#if !("else" in step)}
      <button class="more" onclick={() => put("else", [])}><Plus size={12} />Otherwise</button>
    {/if}
  {:else if kind === "for_each"}
    <div class="row">
      <label class="field wide">
        <span>Go through</span>
        <select class="first" value={source} onchange={(it) => take(it.currentTarget.value)}>
          {#each Object.entries(SOURCES) as [from, word] (from)}<option value={from}>{word}</option>{/each}
        </select>
      </label>
      <Field label="Call each" value={text(step.for_each)} onchange={(it: string) => set("for_each", it.trim())} />
      <Field
        label="At most"
        placeholder="1000"
        value={text(step.at_most)}
        onchange={(it: string) => put("at_most", numeric(it.trim()))}
      />
    </div>
    {#if source === "rows"}
      <TargetField
        label="Table or list"
        kind="rows"
        value={text(step.rows)}
        onchange={(it: string) => set("rows", it)}
      />
    {:else if source === "list"}
      <Field
        lines
        label="Items"
        placeholder="One a line"
        value={list(step.in).map(text).join("\n")}
        onchange={(it: string) => set("in", it.split("\n").filter(Boolean))}
      />
    {:else}
      <Field
        label="Expression"
        placeholder="names | lines"
        value={text(step.in)}
        onchange={(it: string) => set("in", it)}
      />
    {/if}
    <p class="meta">
      {#if source === "rows"}
        Inside, {`{{ ${text(step.for_each)}.total }}`} is the row's Total column. An element that you pick there is taken
        from each row in turn.
      {:else}
        Inside, {`{{ ${text(step.for_each)} }}`} is the item.
      {/if}
    </p>
  {:else if kind === "repeat"}
    <Condition path={[...path, "until"]} label="Until" />
    <Field
      label="Most rounds"
      value={text(step.at_most)}
      onchange={(it: string) => put("at_most", numeric(it.trim()))}
    />
  {:else if kind === "check"}
    <Condition path={[...path, "check"]} label="Check that" />
    <Field label="What to say if it fails" value={text(step.message)} onchange={(it: string) => put("message", it)} />
  {:else if kind === "set"}
    <Entries path={[...path, "set"]} thing="value" needed />
  {:else if kind === "call"}
    {const names = $derived(new Set([text(step.call), ...(library.workflows ?? []).map(({ name }) => name)]))}
    <div class="row">
      <label class="field grow">
        <span>Workflow</span>
        <select class="first" value={text(step.call)} onchange={(it) => call(it.currentTarget.value)}>
          {#each names as name (name)}<option value={name}>{name || "Choose one"}</option>{/each}
        </select>
      </label>
      <Field
        label="Keep its outputs as"
        placeholder="A name"
        value={text(step.as)}
        onchange={(it: string) => put("as", it.trim())}
      />
    </div>
    <Entries path={[...path, "with"]} thing="parameter" />
  {:else if kind === "extract"}
    <div class="row">
      <Field
        label="What"
        placeholder="the invoices"
        value={text(step.extract)}
        onchange={(it: string) => set("extract", it, "learned")}
      />
      <Field
        label="Keep it as"
        placeholder="The run's answer"
        value={text(step.as)}
        onchange={(it: string) => put("as", it.trim())}
      />
    </div>
    <Field lines label="Rules for the model" value={text(step.rules)} onchange={(it: string) => put("rules", it)} />
    <p class="meta">{"schema" in step ? "Its schema is on" : "It can be given a schema on"} the File side.</p>
  {:else}
    <p class="meta">Mend it on the File side, or delete it.</p>
  {/if}
</div>

<style>
  .form {
    padding: 2px 10px 8px;
  }
  .wide {
    flex: 2.6;
  }
</style>
