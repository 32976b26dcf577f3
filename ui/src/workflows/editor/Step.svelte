<!-- One step: a line, which opens into its form, and the steps inside it. -->
<script lang="ts">
  import Fingerprint from "@lucide/svelte/icons/fingerprint-pattern";
  import GripVertical from "@lucide/svelte/icons/grip-vertical";
  import X from "@lucide/svelte/icons/x";
  import { tick } from "svelte";
  import { capital } from "../../format";
  import { isPressed } from "../../shortcuts";
  import { duplicate, focusSelected, lineAt, remove, shift, stroll } from "./arrange";
  import { getDraft } from "./draft.svelte";
  import { drag, press } from "./drag.svelte";
  import { same, type Keys, type Path } from "./file";
  import Flaws from "./Flaws.svelte";
  import StepActions from "./StepActions.svelte";
  import StepForm from "./StepForm.svelte";
  import StepList from "./StepList.svelte";
  import { holds, inner, kindOf, place, single, type Span } from "./steps";
  import Tool from "./Tool.svelte";
  import { heading, KIND } from "./wording";

  const TITLES: Record<string, string> = { else: "Otherwise", retry: "Before each further try" };
  const { path, step }: { path: Path; step: Keys } = $props();
  const draft = getDraft();
  const own = $derived(single(path));
  const among = (span: Span | undefined) => (span && same(span.list, own.list) && holds(span, path) ? span : undefined);
  const span = $derived(among(draft.selected));
  const [lead, rest] = $derived(heading(step));
  const kind = $derived(kindOf(step));

  /** Selects from the steps that are selected up to another of the same list. */
  function reach(index: number) {
    const from = draft.selected && same(draft.selected.list, own.list) ? draft.selected : own;
    const [first, last] = [Math.min(from.index, index), Math.max(from.index + from.count - 1, index)];
    draft.select({ list: own.list, index: first, count: last - first + 1 });
  }

  function click(event: MouseEvent & { currentTarget: HTMLElement }) {
    if (drag.span) return;
    event.currentTarget.focus();
    if (event.shiftKey) reach(own.index);
    else draft.select(span?.count === 1 ? undefined : own);
    void tick().then(() => lineAt(path)?.parentElement?.scrollIntoView({ block: "nearest" }));
  }

  function stretch(by: 1 | -1) {
    const sibling = lineAt([...own.list, own.index + by]);
    if (!span) draft.select(own);
    if (!sibling) return;
    // Going back over what is selected lets go of it.
    if (span && holds(span, [...own.list, own.index + by])) {
      draft.select({ list: own.list, index: span.index + Math.max(by, 0), count: span.count - 1 });
    } else reach(own.index + by);
    sibling.focus();
  }

  function key(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const by = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : undefined;
    const onSelected = (work: () => Promise<void>) => {
      if (!span) draft.select(own);
      void work();
    };
    if (by && event.altKey) onSelected(() => shift(draft, by, event.shiftKey));
    else if (by && event.shiftKey) stretch(by);
    else if (by) stroll(event);
    else if (event.key === "Delete" || event.key === "Backspace") onSelected(() => remove(draft));
    else if (isPressed("Mod+D", event)) onSelected(() => duplicate(draft));
    else if (isPressed("Enter", event) && !span) onSelected(() => focusSelected(".form :is(input, select)"));
    else return;
    event.preventDefault();
  }
</script>

<div class={["step", { selected: span, lifted: among(drag.span) }]}>
  <button
    class="line"
    data-path={path.join(".")}
    aria-expanded={span?.count === 1}
    onmousedown={(event) => {
      press(event, draft, path);
    }}
    onclick={click}
    onkeydown={key}
  >
    <span class="number meta"><GripVertical size={13} /><span>{own.index + 1}</span></span>
    {#if kind && kind !== "do"}
      {const { Icon } = $derived(KIND[kind])}
      <Icon size={14} class="kind" />
    {/if}
    <span class="grow prose">
      {#if lead}<b>{lead}</b> {rest}{:else}{capital(rest)}{/if}
    </span>
    {#each ["ladder", "retry"].filter((it) => it in step) as badge (badge)}<span class="badge">{badge}</span>{/each}
    {#if "element" in step}<Fingerprint size={13} class="muted" role="img" aria-label="has a fingerprint" />{/if}
  </button>
  {#if span?.count === 1}<StepForm {path} {step} />{/if}
  {#if !(span && draft.fresh)}<Flaws {path} />{/if}
  {#if span && own.index === span.index + span.count - 1}<StepActions {span} />{/if}
</div>
{#each inner(step) as part (part.join())}
  {const title = $derived(TITLES[part[0] ?? ""])}
  {#if title}
    <div class="title row">
      <b>{title}</b>
      <Tool
        label="Delete “{title}” with its steps"
        Icon={X}
        onclick={() => {
          draft.select(undefined);
          return draft.put([...path, ...part], undefined);
        }}
      />
    </div>
  {/if}
  <div class="nested">
    <StepList path={[...path, ...part]} label="{title ?? 'Inside'} step {place(path)}" />
  </div>
{/each}

<style>
  .step {
    border: 1px solid transparent;
    border-radius: 8px;
  }
  .selected {
    margin: 2px 0;
    border-color: var(--edge);
    background: var(--sunken);
  }
  .lifted,
  .lifted ~ div {
    opacity: 0.4;
  }
  .line {
    display: flex;
    gap: 7px;
    width: 100%;
    padding: 4px 8px 4px 4px;
    border-radius: 7px;
  }
  .line:hover {
    background: var(--sunken);
  }
  .line > :global(svg) {
    margin-top: 3px;
  }
  .line > :global(.kind) {
    color: var(--accent-ink);
  }
  .number {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    min-width: 20px;
    height: 19px;
    cursor: grab;
  }
  .number > :global(svg),
  .line:hover .number > span {
    display: none;
  }
  .line:hover .number > :global(svg) {
    display: block;
  }
  .step > :global(.flaw) {
    margin: 0 8px 6px 10px;
  }
  .title {
    gap: 2px;
    padding-left: 32px;
  }
  .nested {
    margin-left: 14px;
    padding-left: 9px;
    border-left: 1px solid var(--edge);
  }
</style>
