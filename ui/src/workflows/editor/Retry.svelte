<!-- When a plain step is tried again, and what follows if that is in vain. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import Condition from "./Condition.svelte";
  import { getDraft } from "./draft.svelte";
  import Field from "./Field.svelte";
  import { keys, list, numeric, text, type Path } from "./file";

  const TRIGGERS = { missing: "Element missing", no_effect: "No effect", error: "An error" };
  const ENDS = { fail: "Fail the run", skip: "Skip the step", human: "Ask me", strategist: "Ask the strategist" };
  const { path }: { path: Path } = $props();
  const draft = getDraft();
  const retry = $derived(keys(draft.file.at(path)));
  const words = $derived(list(retry.on).filter((it) => typeof it === "string"));
  const texts = $derived(list(retry.on).flatMap((it) => (typeof it === "string" ? [] : [text(keys(it).shows)])));

  function setOff(words: string[], texts: string[]) {
    const all = [...words, ...texts.filter((it) => it.trim()).map((shows) => ({ shows }))];
    return draft.put([...path, "on"], all.length > 0 ? all : undefined);
  }
  const toggle = (word: string) =>
    setOff(words.includes(word) ? words.filter((it) => it !== word) : [...words, word], texts);
  const delays = (typed: string) =>
    typed
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(numeric);
</script>

<div class="row">
  <Field
    label="Seconds before each try"
    placeholder="1, 5, 30"
    value={list(retry.delays).map(text).join(", ")}
    onchange={(it: string) => draft.put([...path, "delays"], delays(it))}
  />
  <label class="field grow">
    <span>After the last try</span>
    <select value={text(retry.then) || "fail"} onchange={(it) => draft.put([...path, "then"], it.currentTarget.value)}>
      {#each Object.entries(ENDS) as [end, word] (end)}<option value={end}>{word}</option>{/each}
    </select>
  </label>
</div>
<div class="field" role="group" aria-label="Only on">
  <span>Only on <span class="meta">(with none, on any failure)</span></span>
  <div class="row wrap">
    {#each Object.entries(TRIGGERS) as [trigger, word] (trigger)}
      <label class="check">
        <input type="checkbox" checked={words.includes(trigger)} onchange={() => toggle(trigger)} />{word}
      </label>
    {/each}
  </div>
  <Field
    bare
    lines
    label="Texts that mean a failure"
    placeholder="Or when the page shows this, one text a line"
    value={texts.join("\n")}
    onchange={(it: string) => setOff(words, it.split("\n"))}
  />
</div>
{#if "unless" in retry}
  <div class="field">
    <span>It has worked after all if</span>
    <Condition
      path={[...path, "unless"]}
      label="It has worked after all if"
      onempty={() => draft.put([...path, "unless"], undefined)}
    />
  </div>
{:else}
  <p class="meta">A step that sent something is tried again only if a condition shows that it did not work.</p>
  <button class="more" onclick={() => draft.put([...path, "unless"], { shows: "" })}>
    <Plus size={12} />That condition
  </button>
{/if}
{#if !("before" in retry)}
  <button class="more" onclick={() => draft.put([...path, "before"], [])}>
    <Plus size={12} />Steps before each try
  </button>
{/if}
