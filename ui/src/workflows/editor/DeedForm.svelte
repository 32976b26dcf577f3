<!-- A plain step: its line, what it remembers, its ladder and its retry. -->
<script lang="ts">
  import Crosshair from "@lucide/svelte/icons/crosshair";
  import X from "@lucide/svelte/icons/x";
  import { count } from "../../format";
  import type { Method } from "../../protocol";
  import { METHODS } from "../../run/wording";
  import LadderOrder from "../../settings/LadderOrder.svelte";
  import { ask } from "../../transport";
  import { getDraft } from "./draft.svelte";
  import Field from "./Field.svelte";
  import { keys, list, numeric, text, type Keys, type Path, type Value } from "./file";
  import Fold from "./Fold.svelte";
  import { pickAgain } from "./pick";
  import Retry from "./Retry.svelte";
  import Tool from "./Tool.svelte";
  import { remembered, signs } from "./wording";

  const { path, step }: { path: Path; step: Keys } = $props();
  const draft = getDraft();
  const line = $derived(text(step.do));
  const ladder = $derived(list(step.ladder).flatMap((it) => METHODS.filter((method) => method === it)));
  const shows = $derived(list(keys(step.effect).shows).map(text));
  const effects = $derived([...shows.map((it) => `shows “${it}”`), ...signs(step.effect)]);
  const tries = $derived(list(keys(step.retry).delays).length);
  let targets = $state(1);

  $effect(() => {
    const asked = line;
    void ask({ command: "count_targets", line }, "targets").then(({ count }) => {
      if (asked === line) targets = count;
    });
  });

  const put = (key: string, value: Value | undefined) =>
    draft.edit((file) => {
      file.spellOut(path, "do");
      if (value === undefined || value === "") file.remove([...path, key]);
      else file.set([...path, key], value);
      file.shorten(path, "do");
    });

  const expect = (typed: string) =>
    draft.edit((file) => {
      const [effect, texts] = [[...path, "effect"], typed.split("\n").filter((it) => it.trim())];
      // `naming` lists the values in those texts.
      const naming = list(keys(step.effect).naming).filter((value) => texts.some((it) => it.includes(text(value))));
      file.spellOut(path, "do");
      for (const [key, values] of Object.entries({ shows: texts, naming: naming.map(text) })) {
        if (values.length > 0) file.set([...effect, key], values);
        else file.remove([...effect, key]);
      }
      if (texts.length === 0 && signs(step.effect).length === 0) file.remove(effect);
      file.shorten(path, "do");
    });
</script>

<Field
  bare
  label="Step"
  placeholder={'click "Save", or type "{{ name }}" into the Name field'}
  value={line}
  onchange={(it: string) => draft.reword(path, it)}
>
  {#each { length: targets }, nth (nth)}
    {const word = $derived(targets > 1 ? (nth === 0 ? "From" : "To") : "Pick")}
    <button
      class="button"
      aria-label="{word}: the element"
      title="Pick it in the tab"
      onclick={() => pickAgain(draft, path, nth)}
    >
      <Crosshair size={14} />{word}
    </button>
  {/each}
</Field>
<div>
  {#if targets > 0 || "element" in step}
    <Fold title="Fingerprint" gist={"element" in step ? remembered(step.element) : "None: it goes by its words"}>
      {#each ["element", "to"].filter((key) => key in step) as key (key)}
        <div class="row">
          <p class="grow prose">{key === "to" ? "Ends on the" : "Finds the"} {remembered(step[key])}</p>
          <Tool
            label="Forget the {key === 'to' ? 'destination' : 'fingerprint'}"
            Icon={X}
            onclick={() => put(key, undefined)}
          />
        </div>
      {/each}
      <p class="meta">A fingerprint finds the element after a redesign. Picking the element takes a fresh one.</p>
    </Fold>
  {/if}
  <Fold title="Effect" gist={effects.join(", ") || "Any change counts"}>
    <Field
      lines
      label="It has worked when the page shows"
      placeholder="One text a line"
      value={shows.join("\n")}
      onchange={expect}
    />
    {#if "effect" in step}
      <div class="row">
        <p class="meta grow prose">
          {signs(step.effect).length > 0 ? `It also ${signs(step.effect).join(", ")}.` : ""}
        </p>
        <button class="button small" onclick={() => put("effect", undefined)}>Forget the effect</button>
      </div>
    {/if}
  </Fold>
  <Fold title="Ladder" gist={"ladder" in step ? ladder.join(", ") : "As in Settings"}>
    <label class="check">
      <input
        type="checkbox"
        checked={"ladder" in step}
        onchange={(it) => put("ladder", it.currentTarget.checked ? METHODS : undefined)}
      />
      A ladder of its own
    </label>
    {#if "ladder" in step}
      <LadderOrder bind:order={() => ladder, (order: Method[]) => void put("ladder", order)} />
    {/if}
  </Fold>
  <Fold title="Retry" gist={"retry" in step ? `Up to ${count(tries, "more time")}` : "Tried once"}>
    <label class="check">
      <input
        type="checkbox"
        checked={"retry" in step}
        onchange={(it) => put("retry", it.currentTarget.checked ? { delays: [1, 5] } : undefined)}
      />
      Try it again if it fails
    </label>
    {#if "retry" in step}<Retry path={[...path, "retry"]} />{/if}
  </Fold>
  <Fold
    title="More"
    gist={[text(step.save_as), text(step.drift) && `drift ${text(step.drift)}`].filter(Boolean).join(", ") ||
      "Download's name, drift"}
  >
    <div class="row">
      <Field
        label="Save its download as"
        placeholder="The site's name"
        value={text(step.save_as)}
        onchange={(it: string) => put("save_as", it)}
      />
      <Field
        label="Report drift above"
        placeholder="0 to 1"
        value={text(step.drift)}
        onchange={(it: string) => put("drift", numeric(it.trim()))}
      />
    </div>
  </Fold>
</div>
