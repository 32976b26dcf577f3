<script lang="ts">
  import { capital } from "../format";
  import type { Allowance, Level } from "../protocol";
  import { LEVEL, RISK } from "../run/wording";
  import AllowedSchedules from "../schedules/AllowedSchedules.svelte";
  import Kept from "./Kept.svelte";
  import type { Preferences } from "./preferences.svelte";

  let { level = $bindable(), preferences }: { level: Level; preferences: Preferences } = $props();
</script>

<label class="field">
  <span>Level</span>
  <select bind:value={level}>
    {#each Object.entries(LEVEL) as [name, { word }] (name)}<option value={name}>{word}</option>{/each}
  </select>
</label>
<p class={level === "off" ? "warn" : "muted"}>{LEVEL[level].about}</p>
<div class="field">
  <span>Always allowed</span>
  <Kept
    label="Always allowed"
    items={preferences.saved?.gate.allowances ?? []}
    none="Nothing yet. An approval offers “Always allow this on this site”."
    verb="Revoke"
    title={({ action }: Allowance) => capital(action)}
    detail={({ risk }: Allowance) => RISK[risk].toLowerCase()}
    onremove={(allowance: Allowance) => preferences.revoke(allowance)}
  />
</div>
<AllowedSchedules />
