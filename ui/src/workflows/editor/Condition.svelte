<!-- A condition: parts that must all hold, of which `not` and `any` hold conditions in turn. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import Condition from "./Condition.svelte";
  import { getDraft } from "./draft.svelte";
  import Field from "./Field.svelte";
  import { keys, list, numeric, text, type Path, type Value, type WorkflowFile } from "./file";
  import TargetField from "./TargetField.svelte";
  import Tool from "./Tool.svelte";
  import { PART, parts } from "./wording";

  /** `onempty` is for a condition that may go altogether, when its last part does. */
  const { path, label, onempty }: { path: Path; label: string; onempty?: () => unknown } = $props();
  const draft = getDraft();
  const given = $derived(parts(draft.file.at(path)));
  const states = $derived(Object.keys(keys(draft.file.at(["states"]))));
  const free = $derived(Object.keys(PART).filter((key) => !(key in given) && (key !== "state" || states.length > 0)));

  const blank = (key: string) => PART[key]?.blank ?? (key === "state" ? (states[0] ?? "") : "");
  const change = (work: (file: WorkflowFile) => void) =>
    draft.edit((file) => {
      file.spellOut(path, "state");
      work(file);
      file.shorten(path, "state");
    });
  const set = (part: Path, value: Value | undefined) =>
    change((file) => {
      if (value === undefined) file.remove([...path, ...part]);
      else file.set([...path, ...part], value);
    });

  // What was there is kept where it can be: as the same text, or inside a `not` or an `any`.
  const turn = (key: string, to: string) =>
    change((file) => {
      const old = file.copy([...path, key]) ?? "";
      const isText = (key: string) => PART[key]?.hint !== undefined;
      const holding: Record<string, Value> = { not: { [key]: old }, any: [{ [key]: old }] };
      file.rename([...path, key], to);
      if (!isText(key) || !isText(to)) file.set([...path, to], holding[to] ?? blank(to));
    });
</script>

<div class="condition stack" role="group" aria-label={label}>
  {#each Object.entries(given) as [key, value], index (index)}
    {const word = $derived(PART[key]?.word ?? key)}
    <div class="row">
      <select class="kind" aria-label="Kind of test" value={key} onchange={(it) => turn(key, it.currentTarget.value)}>
        {#each Object.keys(PART).filter((it) => it === key || free.includes(it)) as part (part)}
          <option value={part}>{PART[part]?.word}</option>
        {/each}
      </select>
      {#if key === "state"}
        <select class="grow" aria-label="State" {value} onchange={(it) => set([key], it.currentTarget.value)}>
          {#each new Set([...states, text(value)]) as state (state)}<option>{state}</option>{/each}
        </select>
      {:else if key === "element"}
        <TargetField bare label={word} kind="element" value={text(value)} onchange={(it: string) => set([key], it)} />
      {:else if key === "count"}
        {const of = $derived(text(keys(value).of))}
        <TargetField bare label={word} kind="rows" value={of} onchange={(it: string) => set([key, "of"], it)} />
      {:else if key === "not" || key === "any"}
        <span class="grow"></span>
      {:else}
        <Field
          bare
          label={word}
          value={text(value)}
          placeholder={PART[key]?.hint}
          onchange={(it: string) => set([key], it)}
        />
      {/if}
      {#if Object.keys(given).length > 1 || onempty}
        {const isLast = $derived(Object.keys(given).length === 1)}
        <Tool label="Remove: {word}" Icon={X} onclick={() => (isLast ? onempty?.() : set([key], undefined))} />
      {/if}
    </div>
    {#if key === "count"}
      <div class="inside row">
        {#each [["at_least", "At least"], ["at_most", "At most"]] as const as [bound, label] (bound)}
          <Field
            {label}
            value={text(keys(value)[bound])}
            onchange={(it: string) => set([key, bound], it.trim() ? numeric(it) : undefined)}
          />
        {/each}
      </div>
    {:else if key === "not"}
      <div class="inside"><Condition path={[...path, key]} label="Not" /></div>
    {:else if key === "any"}
      {const { length } = $derived(list(value))}
      <div class="inside stack">
        {#each { length }, nth (nth)}
          {#if nth > 0}<span class="meta">or</span>{/if}
          <Condition
            path={[...path, key, nth]}
            label="Choice {nth + 1}"
            onempty={length > 1 ? () => set([key, nth], undefined) : undefined}
          />
        {/each}
        <button class="more" onclick={() => set([key, length], { shows: "" })}><Plus size={12} />Or</button>
      </div>
    {/if}
  {/each}
  {#if free[0]}
    {const next = $derived(free[0])}
    <button class="more" onclick={() => set([next], blank(next))}><Plus size={12} />And</button>
  {/if}
</div>

<style>
  .condition,
  .row,
  .inside {
    gap: 6px;
  }
  .kind {
    flex: none;
    width: 122px;
  }
</style>
