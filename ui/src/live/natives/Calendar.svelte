<!-- A month of days, or a year of months. The arrow keys move through it, and Page Up and Page Down turn it. -->
<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import ChevronsLeft from "@lucide/svelte/icons/chevrons-left";
  import ChevronsRight from "@lucide/svelte/icons/chevrons-right";
  import { addDays, addMonths, firstWeekday, isDay, named, startOfWeek, today } from "./days";

  interface Props {
    unit: "day" | "week" | "month";
    start: string;
    isChosen: (day: string) => boolean;
    isAllowed: (day: string) => boolean;
    onpick: (day: string) => void;
  }
  const { unit, start, isChosen, isAllowed, onpick }: Props = $props();
  const id = $props.id();
  let moved = $state<string>();
  const months = $derived(unit === "month");
  const at = $derived(moved ?? start);
  const columns = $derived(months ? 4 : 7);
  const rows = $derived.by(() => {
    const first = startOfWeek(`${at.slice(0, 7)}-01`, unit === "week" ? 1 : firstWeekday());
    const cell = (nth: number) => (months ? addMonths(`${at.slice(0, 4)}-01-01`, nth) : addDays(first, nth));
    const row = (nth: number) => Array.from({ length: columns }, (_, column) => cell(nth * columns + column));
    return Array.from({ length: months ? 3 : 6 }, (_, nth) => row(nth));
  });
  const title = $derived(named(at, months ? { year: "numeric" } : { month: "long", year: "numeric" }));
  const same = (one: string, other: string) => (months ? one.slice(0, 7) === other.slice(0, 7) : one === other);

  function go(day: string) {
    if (isDay(day)) moved = day;
  }

  function pick(day: string) {
    if (!isAllowed(day)) return;
    go(day);
    onpick(day);
  }

  function key(event: KeyboardEvent) {
    const steps: Partial<Record<string, number>> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
    };
    const [step, turn] = [steps[event.key], months || event.shiftKey ? 12 : 1];
    if (step !== undefined) go((months ? addMonths : addDays)(at, step));
    else if (event.key === "PageUp" || event.key === "PageDown")
      go(addMonths(at, event.key === "PageUp" ? -turn : turn));
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) pick(at);
    event.preventDefault();
  }
</script>

{#snippet turner(name: string, Icon: typeof ChevronLeft, by: number)}
  <button
    type="button"
    class="icon-button"
    aria-label={name}
    title={name}
    onclick={() => {
      go(addMonths(at, by));
    }}
  >
    <Icon size={15} />
  </button>
{/snippet}

<div class="head">
  {@render turner("Previous year", months ? ChevronLeft : ChevronsLeft, -12)}
  {#if !months}{@render turner("Previous month", ChevronLeft, -1)}{/if}
  <b class="grow clip" aria-live="polite">{title}</b>
  {#if !months}{@render turner("Next month", ChevronRight, 1)}{/if}
  {@render turner("Next year", months ? ChevronRight : ChevronsRight, 12)}
</div>
<div
  class={["calendar", unit]}
  role="grid"
  tabindex="0"
  data-first
  aria-label={title}
  aria-activedescendant="{id}-at"
  onkeydown={key}
>
  {#if !months}
    <div role="row">
      {#each rows[0] ?? [] as day (day)}
        <span class="meta" role="columnheader">{named(day, { weekday: "narrow" })}</span>
      {/each}
    </div>
  {/if}
  {#each rows as row, nth (nth)}
    <div role="row">
      {#each row as day, column (column)}
        <span
          id={same(day, at) ? `${id}-at` : undefined}
          class={{ at: same(day, at), muted: !months && day.slice(0, 7) !== at.slice(0, 7) }}
          role="gridcell"
          tabindex="-1"
          data-day={day}
          aria-label={named(day, months ? { month: "long", year: "numeric" } : { dateStyle: "full" })}
          aria-current={same(day, today()) ? "date" : undefined}
          aria-selected={isChosen(day)}
          aria-disabled={!isAllowed(day)}
          onmouseup={() => {
            pick(day);
          }}
        >
          {months ? named(day, { month: "short" }) : Number(day.slice(8))}
        </span>
      {/each}
    </div>
  {/each}
</div>

<style>
  .head,
  [role="row"] {
    display: flex;
    align-items: center;
    text-align: center;
  }
  .icon-button {
    width: 26px;
    height: 26px;
  }
  .calendar,
  .calendar span {
    outline: none;
  }
  .calendar span {
    flex: 1;
    border-radius: 6px;
    font-variant-numeric: tabular-nums;
    line-height: 28px;
    cursor: default;
  }
  .calendar.month span {
    line-height: 36px;
  }
  [aria-disabled="false"]:hover,
  .week [role="row"]:hover [aria-disabled="false"][aria-selected="false"] {
    background: var(--hover);
  }
  [aria-disabled="true"] {
    opacity: 0.35;
  }
  [aria-current="date"] {
    color: var(--accent-ink);
    font-weight: 600;
  }
  .calendar [aria-selected="true"] {
    background: var(--accent);
    color: #fff;
  }
  .calendar:focus-within .at {
    outline: 2px solid var(--accent-ink);
    outline-offset: 1px;
  }
</style>
