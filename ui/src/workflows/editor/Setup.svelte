<!-- All of a workflow but its steps. -->
<script lang="ts">
  import Condition from "./Condition.svelte";
  import { getDraft } from "./draft.svelte";
  import Entries from "./Entries.svelte";
  import Field from "./Field.svelte";
  import { keys, text, type Keys, type Value } from "./file";
  import Flaws from "./Flaws.svelte";

  const draft = getDraft();

  function parameter(name: string): Keys {
    const given = draft.file.at(["parameters", name]);
    return typeof given === "string" ? { default: given } : keys(given);
  }

  /** A parameter is written in the shortest of its three forms. */
  const change = (name: string, key: string, value: Value | undefined) =>
    draft.edit((file) => {
      const path = ["parameters", name];
      const others = Object.keys(parameter(name)).filter((other) => other !== key);
      file.spellOut(path, "default");
      if (value !== undefined) file.set([...path, key], value);
      else if (others.length > 0) file.remove([...path, key]);
      else file.set(path, null);
      file.shorten(path, "default");
    });
</script>

<section class="stack">
  <h3>Parameters</h3>
  <p class="meta">A step uses one as {"{{ name }}"}. One with no default must be given for every run.</p>
  <Entries path={["parameters"]} thing="parameter" blank={null}>
    {#snippet beside(name: string)}
      {const { label, default: usual, file } = $derived(parameter(name))}
      <Field
        bare
        label="Default of {name}"
        placeholder={usual === "" ? "Empty" : "No default"}
        value={text(usual)}
        onchange={(it: string) => change(name, "default", it || undefined)}
      />
      <Field
        bare
        label="Label of {name}"
        placeholder="Label"
        value={text(label)}
        onchange={(it: string) => change(name, "label", it || undefined)}
      />
      <label class="check" title="Its value is a file to upload">
        <input
          type="checkbox"
          aria-label="{name} is a file"
          checked={file === "true"}
          onchange={(it) => change(name, "file", it.currentTarget.checked || undefined)}
        />
        File
      </label>
    {/snippet}
  </Entries>
</section>
<section class="stack">
  <h3>Outputs</h3>
  <p class="meta">What a run gives back: {"{{ total | number }}"}, after a step that reads it as total.</p>
  <Entries path={["outputs"]} thing="output" />
</section>
<section class="stack">
  <h3>States</h3>
  <p class="meta">Conditions with names, for an if, a loop or a check to use.</p>
  <Entries path={["states"]} thing="state" blank={{ shows: "" }}>
    {#snippet below(name: string)}<Condition path={["states", name]} label={name} />{/snippet}
  </Entries>
</section>
<section class="stack">
  <Field
    label="Goal that replays it"
    placeholder={"Add {{ name }} to the list"}
    value={text(draft.file.at(["goal"]))}
    onchange={(it: string) => draft.put(["goal"], it)}
  />
  <Flaws path={["goal"]} />
</section>

<style>
  section {
    gap: 6px;
    padding: 12px 4px;
  }
  section + section {
    border-top: 1px solid var(--line);
  }
</style>
