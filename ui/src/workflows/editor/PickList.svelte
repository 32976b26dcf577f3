<!-- The elements that can be picked, for the keyboard and for what is out of sight. -->
<script lang="ts">
  import Crosshair from "@lucide/svelte/icons/crosshair";
  import Loader from "@lucide/svelte/icons/loader";
  import { count } from "../../format";
  import Problem from "../../Problem.svelte";
  import { picker } from "./picker.svelte";

  const id = $props.id();
  const elements = $derived(picker.elements ?? []);
  const at = $derived(elements.findIndex((element) => element.id === picker.active?.id));
  const thing = $derived(picker.aim?.kind === "rows" ? "a table or a list" : "an element");
  /** Enter may come before the list that it is meant for. */
  let listed: Promise<unknown> = Promise.resolve();

  $effect(() => {
    if (at >= 0) document.getElementById(`${id}-${at}`)?.scrollIntoView({ block: "nearest" });
  });

  function key(event: KeyboardEvent) {
    if (event.key === "ArrowDown") picker.active = elements[(at + 1) % elements.length];
    else if (event.key === "ArrowUp") picker.active = elements.at(Math.max(at, 0) - 1);
    else if (event.key === "Enter") void listed.then(() => picker.active && picker.take(picker.active));
    else return;
    event.preventDefault();
  }
</script>

<section class="dock stack" aria-label="Pick {thing}">
  <div class="row">
    <Crosshair size={14} class="muted" />
    <p class="grow"><b>Click {thing} in the tab</b>, or choose it here.</p>
    <button
      class="button small"
      onclick={() => {
        picker.end();
      }}
    >
      Cancel
    </button>
  </div>
  <input
    role="combobox"
    aria-label="Find an element"
    aria-controls={id}
    aria-expanded={elements.length > 0}
    aria-activedescendant={at >= 0 ? `${id}-${at}` : undefined}
    placeholder="Find by name or row"
    spellcheck="false"
    bind:value={
      () => picker.search,
      (search: string) => {
        picker.search = search;
        listed = picker.list();
      }
    }
    onkeydown={key}
    {@attach (field: HTMLElement) => {
      field.focus();
    }}
  />
  <Problem text={picker.taking.problem ?? picker.listing.problem} />
  <div class="found">
    <div {id} role="listbox" aria-label="Elements" tabindex="0" hidden={elements.length === 0} onkeydown={key}>
      {#each elements as element, nth (element.id)}
        <button
          id="{id}-{nth}"
          class="row"
          role="option"
          tabindex="-1"
          aria-selected={nth === at}
          onmousemove={() => (picker.active = element)}
          onclick={() => picker.take(element)}
        >
          <span class="meta kind clip">{element.kind}</span>
          <span class="name clip">{element.mark.name || "No name"}</span>
          <span class="meta grow clip">{element.context}</span>
          {#if element.out_of_sight}<span class="badge">out of sight</span>{/if}
        </button>
      {/each}
    </div>
    {#if picker.more > 0}
      <p class="meta">Type to find the other {count(picker.more, "element")}.</p>
    {:else if picker.elements?.length === 0}
      <p class="muted">
        {picker.search
          ? "Nothing of that name will do here."
          : "Nothing on this page will do. Cancel, and open the right page first."}
      </p>
    {:else if !picker.elements && !picker.listing.problem}
      <p class="muted row"><Loader size={14} class="spin" />Reading the page…</p>
    {/if}
  </div>
</section>

<style>
  .found {
    display: flex;
    flex-direction: column;
    gap: 4px;
    height: 140px;
  }
  [role="listbox"] {
    overflow: hidden auto;
  }
  [role="option"] {
    width: 100%;
    padding: 3px 6px;
  }
  [aria-selected="true"] {
    background: var(--accent-soft);
  }
  .kind {
    flex: none;
    width: 62px;
  }
  .name {
    max-width: 60%;
  }
</style>
