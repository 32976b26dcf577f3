<!-- When a schedule runs, and what the Engine makes of that. -->
<script lang="ts">
  import { focus } from "../focus";
  import type { ScheduleTimes } from "../protocol";
  import { ask, sentence } from "../transport";
  import { REPEATS, toCron, WEEKDAYS, type When } from "./presets";
  import Times from "./Times.svelte";

  let { when = $bindable(), zone = $bindable() }: { when: When; zone: string } = $props();
  const TYPING_MS = 150;
  const DAYS = Array.from({ length: 28 }, (_, index) => String(index + 1));
  const zones = $props.id();
  let meaning = $state.raw<ScheduleTimes | string>();
  const cron = $derived(toCron(when));

  $effect(() => {
    if (cron === undefined) {
      meaning = "Write the time as 09:00 or 17:30.";
      return;
    }
    const command = { command: "preview_times", cron, zone } as const;
    let current = true;
    const preview = async () => {
      const answer = await ask(command, "times").then(({ times }) => times, sentence);
      if (current) meaning = answer;
    };
    const timer = setTimeout(() => void preview(), TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  });

  /** A pattern of one's own starts from the preset before it. */
  function choose(repeat: When["repeat"]) {
    when = { ...when, repeat, pattern: cron ?? when.pattern };
  }
</script>

<div class="row">
  <label class="field grow">
    <span>Repeat</span>
    <select bind:value={() => when.repeat, choose} {@attach focus}>
      {#each Object.entries(REPEATS) as [name, words] (name)}<option value={name}>{words}</option>{/each}
    </select>
  </label>
  {#if when.repeat === "week"}
    <label class="field grow">
      <span>On</span>
      <select bind:value={when.weekday}>
        {#each WEEKDAYS as name, number (name)}<option value={String(number)}>{name}</option>{/each}
      </select>
    </label>
  {:else if when.repeat === "month"}
    <label class="field grow">
      <span>On</span>
      <select bind:value={when.day}>
        {#each DAYS as day (day)}<option value={day}>Day {day}</option>{/each}
        <option value="L">Last day</option>
      </select>
    </label>
  {/if}
  {#if when.repeat === "custom"}
    <label class="field grow">
      <span>Pattern</span>
      <input class="pattern" spellcheck="false" placeholder="30 9 * * MON-FRI" required bind:value={when.pattern} />
    </label>
  {:else if when.repeat !== "hour"}
    <label class="field time">
      <span>At</span>
      <input placeholder="09:00" required bind:value={when.time} />
    </label>
  {/if}
</div>
<label class="field">
  <span>Time zone</span>
  <input list={zones} spellcheck="false" placeholder="This computer’s" bind:value={zone} />
  <datalist id={zones}>
    {#each Intl.supportedValuesOf("timeZone") as name (name)}<option value={name}></option>{/each}
  </datalist>
</label>
<div class="meaning" role="status">
  {#if typeof meaning === "string"}<p class="bad prose">{meaning}</p>{:else if meaning}<Times times={meaning} />{/if}
</div>

<style>
  .time {
    flex: 0 0 62px;
  }
  .pattern {
    font-family: var(--mono);
    font-size: 12px;
  }
  /* As high as its usual content, so that the form stands still while a pattern is typed. */
  .meaning {
    min-height: 88px;
    padding: 8px 10px;
    border-radius: 8px;
    background: var(--sunken);
  }
</style>
