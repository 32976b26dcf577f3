<!-- A finished row: one line until it is opened into its own run. -->
<script lang="ts">
  import { capital, duration } from "../format";
  import Problem from "../Problem.svelte";
  import { type EventOf, Run } from "../run/run.svelte";
  import RunView from "../run/RunView.svelte";
  import { VERDICT } from "../run/wording";
  import { sentence } from "../transport";
  import { ROW_STATE } from "./batch.svelte";

  const LOOK = {
    succeeded: VERDICT.verified,
    failed: VERDICT.failed,
    maybe_sent: VERDICT.unverified,
    not_run: VERDICT.skipped,
  };
  const { row, values }: { row: EventOf<"row_finished">; values: string[] } = $props();
  const { Icon, tone } = $derived(LOOK[row.state]);
  const about = $derived(
    row.state === "succeeded" ? values.filter(Boolean).join(", ") : (row.result.reason ?? ROW_STATE[row.state]),
  );
  let open = $state(false);
</script>

<details class="line unfolding" bind:open>
  <summary class="row" title={about}>
    <Icon size={14} class={tone} role="img" aria-label={capital(ROW_STATE[row.state])} />
    <span class="grow clip">Row {row.row} <span class="muted">{about}</span></span>
    <span class="meta">{duration(row.result.duration_ms)}</span>
  </summary>
  {#if open}
    <div class="inside">
      {#await Run.past(row.row_run)}
        <p class="notice">Loading…</p>
      {:then run}
        <RunView {run} live={false} row />
      {:catch error}
        <Problem text={sentence(error)} />
      {/await}
    </div>
  {/if}
</details>
