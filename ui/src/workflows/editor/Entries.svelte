<!-- A map whose keys are the user's own names: parameters, outputs, states, values. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import { tick, type Snippet } from "svelte";
  import { getDraft } from "./draft.svelte";
  import Field from "./Field.svelte";
  import { keys, text, type Path, type Value } from "./file";
  import Flaws from "./Flaws.svelte";
  import Tool from "./Tool.svelte";

  interface Props {
    path: Path;
    /** What one is called. */
    thing: string;
    blank?: Value;
    /** The map stays even when it is empty. */
    needed?: boolean;
    /** In place of a template's box beside the name, and below it. */
    beside?: Snippet<[string]>;
    below?: Snippet<[string]>;
  }
  const { path, thing, blank = "", needed = false, beside, below }: Props = $props();
  const draft = getDraft();
  const entries = $derived(keys(draft.file.at(path)));
  const names = $derived(Object.keys(entries));
  let group: HTMLElement;

  async function add() {
    await draft.edit((file) => {
      let name = thing;
      for (let nth = 2; name in keys(file.at(path)); nth += 1) name = `${thing}_${nth}`;
      file.set([...path, name], blank);
    });
    await tick();
    const field = [...group.querySelectorAll<HTMLInputElement>(":scope > .entry > .row > .name input")].at(-1);
    field?.focus();
    field?.select();
  }

  // By place, since a rename may be waiting its turn ahead of this.
  const change = (index: number, work: (file: typeof draft.file, entry: Path) => void) =>
    draft.edit((file) => {
      work(file, [...path, Object.keys(keys(file.at(path)))[index] ?? ""]);
    });

  const rename = (index: number, to: string) =>
    change(index, (file, entry) => {
      if (to === "" || to === entry.at(-1)) return;
      if (Object.hasOwn(keys(file.at(path)), to)) throw new Error(`The name ${to} is taken, so choose another.`);
      file.rename(entry, to);
    });

  async function remove(index: number) {
    await change(index, (file, entry) => {
      file.remove(names.length > 1 || needed ? entry : path);
    });
    group.querySelector<HTMLElement>(":scope > .more")?.focus();
  }

  const fill = (index: number, template: string) =>
    change(index, (file, entry) => {
      file.set(entry, template);
    });
</script>

<div class="entries stack" bind:this={group}>
  {#each names as name, index (index)}
    <div class={["entry stack", { card: below }]}>
      <div class="row">
        <div class={["name", { grow: below && !beside }]}>
          <Field
            bare
            label="Name of {thing} {index + 1}"
            value={name}
            onchange={(to: string) => rename(index, to.trim())}
          />
        </div>
        {#if beside}
          {@render beside(name)}
        {:else if !below}
          <Field
            bare
            label="Value of {name}"
            placeholder={"Text, or {{ a template }}"}
            value={text(entries[name])}
            onchange={(it: string) => fill(index, it)}
          />
        {/if}
        <Tool label="Remove {name}" Icon={X} onclick={() => remove(index)} />
      </div>
      {@render below?.(name)}
      <Flaws path={[...path, name]} />
    </div>
  {/each}
  <button class="more" onclick={add}>
    <Plus size={12} />Add {"aeiou".includes(thing.charAt(0)) ? "an" : "a"}
    {thing}
  </button>
</div>

<style>
  .entries,
  .entry,
  .row {
    gap: 6px;
  }
  .card {
    padding: 8px;
  }
  .name {
    width: 26%;
  }
  .name :global(input) {
    font: 12px var(--mono);
  }
</style>
