<!-- The picker of a date, week, month, time, or date with a time. -->
<script lang="ts">
  import type { Offer } from "../../protocol";
  import Calendar from "./Calendar.svelte";
  import { firstDayOf, padded, today, weekOf } from "./days";

  const { picker, onpick }: { picker: Extract<Offer, { kind: "picker" }>; onpick: (value: string) => void } = $props();
  const PARTS = [
    { name: "Hour", most: 23 },
    { name: "Minute", most: 59 },
    { name: "Second", most: 59 },
  ];
  const { input, value, min, max } = $derived(picker);
  const timed = $derived(input === "time" || input === "datetime-local");
  const unit = $derived(input === "week" || input === "month" ? input : "day");
  const parts = $derived(PARTS.slice(0, picker.seconds ? 3 : 2));

  const ofDay = (day: string) => (unit === "week" ? weekOf(day) : day.slice(0, unit === "month" ? 7 : 10));
  /** Values of one kind sort as text. A limit with a time allows its day. */
  const fits = (it: string) => it >= min.slice(0, it.length) && (max === "" || it.slice(0, max.length) <= max);
  const nearest = $derived(fits(ofDay(today())) ? today() : firstDayOf(ofDay(today()) < min ? min : max));
  const start = $derived(firstDayOf(value) ?? nearest ?? today());

  let day = $state<string>();
  const typed = $state<(string | undefined)[]>([]);
  const now = new Date();
  const shown = $derived(/\d\d:\d\d(:\d\d)?/.exec(value)?.[0].split(":") ?? [now.getHours(), now.getMinutes()]);
  const clock = $derived(parts.map((_, nth) => typed[nth] ?? padded(Number(shown[nth] ?? 0))));
  const whole = $derived.by(() => {
    if (!parts.every(({ most }, nth) => /^\d\d?$/.test(clock[nth] ?? "") && Number(clock[nth]) <= most)) return null;
    const time = clock.map((part) => padded(Number(part))).join(":");
    // A browser writes no seconds where there are none.
    const short = time.replace(/^(.{5}):00$/, "$1");
    return input === "time" ? short : `${day ?? start}T${short}`;
  });
  const problem = $derived.by(() => {
    if (whole === null) return "Give a time from 00:00 to 23:59.";
    // A range of times may cross midnight.
    if (input === "time" && max !== "" && min > max ? whole >= min || whole <= max : fits(whole)) return null;
    const limits = [min && `from ${min}`, max && `up to ${max}`].filter((limit) => limit !== "");
    return `The page allows ${limits.join(" ").replaceAll("T", " ")}.`;
  });

  function turn(event: KeyboardEvent, nth: number, most: number) {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    typed[nth] = padded(((Number(clock[nth]) || 0) + (event.key === "ArrowUp" ? 1 : most)) % (most + 1));
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (whole !== null && !problem) onpick(whole);
  }
</script>

<div role="dialog" aria-label={input === "time" ? "Choose a time" : `Choose a ${unit === "day" ? "date" : unit}`}>
  <form class="stack" onsubmit={submit}>
    {#if input !== "time"}
      <div>
        <Calendar
          {unit}
          {start}
          isChosen={(it: string) => (timed ? it === (day ?? start) : ofDay(it) === value)}
          isAllowed={(it: string) => fits(ofDay(it))}
          onpick={(it: string) => {
            if (timed) day = it;
            else onpick(ofDay(it));
          }}
        />
      </div>
    {/if}
    {#if timed}
      <div class="row">
        {#each parts as { name, most }, nth (name)}
          <label class="field grow">
            <span>{name}</span>
            <input
              inputmode="numeric"
              maxlength="2"
              autocomplete="off"
              data-first={nth === 0 ? "" : undefined}
              bind:value={() => clock[nth] ?? "", (text: string) => (typed[nth] = text)}
              onfocus={(event) => {
                event.currentTarget.select();
              }}
              onkeydown={(event) => {
                turn(event, nth, most);
              }}
            />
          </label>
        {/each}
      </div>
      {#if problem}<p class="bad" role="alert">{problem}</p>{/if}
    {/if}
    <div class="row ends">
      <button
        type="button"
        class="button small"
        disabled={picker.required || value === ""}
        onclick={() => {
          onpick("");
        }}
      >
        Clear
      </button>
      {#if timed}
        <button class="button small primary" disabled={problem !== null}>Done</button>
      {:else}
        <button
          type="button"
          class="button small"
          disabled={!fits(ofDay(today()))}
          onclick={() => {
            onpick(ofDay(today()));
          }}
        >
          {unit === "day" ? "Today" : `This ${unit}`}
        </button>
      {/if}
    </div>
  </form>
</div>

<style>
  form {
    width: 244px;
    padding: 10px;
  }
  input {
    text-align: center;
    font-variant-numeric: tabular-nums;
    -webkit-user-select: text;
    user-select: text;
  }
  .ends {
    justify-content: space-between;
  }
</style>
