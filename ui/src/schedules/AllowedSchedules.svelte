<!-- The schedules' allowances, for Settings, where all else that goes unasked is listed. -->
<script lang="ts">
  import { moment } from "../format";
  import Problem from "../Problem.svelte";
  import Kept from "../settings/Kept.svelte";
  import { Task } from "../task.svelte";
  import { getSchedules } from "./schedules.svelte";

  const [schedules, revoking] = [getSchedules(), new Task()];
  const items = $derived(
    schedules.all.flatMap(({ id, plan, allowance }) => {
      if (allowance?.void !== null) return [];
      const { revision, sites } = allowance.covers;
      const title = `${plan.workflow}, revision ${revision}`;
      return [{ id, title, site: sites.join(", "), end: `ends: ${moment(allowance.until_ms)}` }];
    }),
  );
  type Item = (typeof items)[number];
</script>

{#if items.length > 0}
  <div class="field">
    <span>Allowed on a schedule</span>
    <Kept
      label="Allowed on a schedule"
      {items}
      none=""
      verb="Revoke"
      title={({ title }: Item) => title}
      detail={({ end }: Item) => end}
      onremove={({ id }: Item) => revoking.run(() => schedules.change({ command: "revoke_schedule", id }))}
    />
    <Problem text={revoking.problem} />
  </div>
{/if}
