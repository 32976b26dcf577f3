<!-- A site's sign-in workflow for each named profile, which `tiller run --profile` uses. -->
<script lang="ts">
  import { getLibrary } from "../workflows/library.svelte";

  let { signIns = $bindable() }: { signIns: Record<string, string> } = $props();
  const library = getLibrary();
  const names = $derived(library.workflows?.map(({ name }) => name) ?? []);
  let profile = $state("");

  function choose(profile: string, workflow: string) {
    signIns = Object.fromEntries(Object.entries({ ...signIns, [profile]: workflow }).filter(([, name]) => name !== ""));
  }

  function add() {
    if (profile.trim() && !Object.hasOwn(signIns, profile.trim())) choose(profile.trim(), names[0] ?? "");
    profile = "";
  }

  // Enter would otherwise save the settings without it.
  function key(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  }
</script>

{#each Object.entries(signIns) as [profile, workflow] (profile)}
  <label class="field">
    <span class="clip">Sign-in workflow of the profile {profile}</span>
    <select
      bind:value={
        () => workflow,
        (name: string) => {
          choose(profile, name);
        }
      }
    >
      <option value="">None</option>
      {#each names as name (name)}<option value={name}>{name}</option>{/each}
      {#if !names.includes(workflow)}<option value={workflow}>{workflow} (no such workflow)</option>{/if}
    </select>
  </label>
{/each}
{#if names.length > 0}
  <div class="row">
    <input
      aria-label="A profile that signs in its own way"
      placeholder="A profile that signs in its own way"
      spellcheck="false"
      bind:value={profile}
      onkeydown={key}
    />
    <button type="button" class="button" disabled={profile.trim() === ""} onclick={add}>Add profile</button>
  </div>
{/if}
