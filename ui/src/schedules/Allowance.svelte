<!-- What becomes of a schedule's risky steps: they wait, or for a while go unasked. -->
<script lang="ts">
  import { capital, moment } from "../format";
  import Problem from "../Problem.svelte";
  import type { Schedule } from "../protocol";
  import { RISK } from "../run/wording";
  import { Task } from "../task.svelte";
  import { getSchedules } from "./schedules.svelte";
  import { length } from "./wording";

  const { schedule }: { schedule: Schedule } = $props();
  const { id, plan, stakes, allowance } = $derived(schedule);
  const TERMS = [1, 7, 30, 90].map((days) => days * 86_400);
  const [schedules, changing] = [getSchedules(), new Task()];
  const holding = $derived(allowance?.void === null ? allowance : undefined);
  const shown = $derived(holding?.covers ?? stakes);
  let seconds = $state(7 * 86_400);

  // One button does both, so that the focus stays on it.
  function change(revision: number) {
    if (changing.busy) return;
    void changing.run(() =>
      schedules.change(
        holding ? { command: "revoke_schedule", id } : { command: "allow_schedule", id, revision, seconds },
      ),
    );
  }
</script>

<h3>Risky steps</h3>
{#if holding}
  <p>In revision {holding.covers.revision} these go unasked. The allowance ends: {moment(holding.until_ms)}.</p>
{:else}
  <p class="muted">
    A risky step waits up to {length(plan.approval_seconds ?? 0)} for your approval, and then the run ends.
  </p>
  {#if allowance?.void}<p class="warn prose">The allowance no longer holds, since {allowance.void}.</p>{/if}
{/if}
{#if shown}
  {const { revision, steps, sites } = $derived(shown)}
  <ul class="card stack" aria-label="Risky steps">
    {#each steps as { step, risk }, index (index)}
      <li>
        <p class="prose">{capital(step)}</p>
        <p class="meta prose">{[RISK[risk], ...sites].join(" · ")}</p>
      </li>
    {/each}
  </ul>
  <div class="row">
    {#if !holding}
      <select aria-label="Length of the allowance" bind:value={seconds}>
        {#each TERMS as term (term)}<option value={term}>For {length(term)}</option>{/each}
      </select>
    {/if}
    <button
      class="button"
      onclick={({ detail }) => {
        if (detail < 2) change(revision);
      }}
    >
      {holding ? "Revoke the allowance" : `Allow in revision ${revision}`}
    </button>
  </div>
{/if}
<Problem text={changing.problem} />
