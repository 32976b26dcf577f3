<!-- Stands between a goal that holds a password and the model. -->
<script lang="ts">
  import KeyRound from "@lucide/svelte/icons/key-round";
  import Problem from "../Problem.svelte";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";

  interface Props {
    goal: string;
    site: string;
    onsend: (goal: string) => void;
  }
  let { goal, site, onsend }: Props = $props();
  const keeping = new Task();

  const keep = () =>
    keeping.run(async () => {
      onsend((await ask({ command: "make_secrets", goal, site: site.trim() }, "text")).text);
    });
</script>

<section class="waiting stack" aria-label="Password warning" role="alert">
  <h3 class="row warn"><KeyRound size={16} />This seems to hold a password</h3>
  <p>The model would read it. As a secret it is typed only into its own site, and the model sees only its name.</p>
  <label class="field">
    <span>Its site</span><input spellcheck="false" placeholder="example.com" bind:value={site} />
  </label>
  <div class="row">
    <button type="button" class="button primary" disabled={keeping.busy || site.trim() === ""} onclick={keep}>
      Make it a secret
    </button>
    <button
      type="button"
      class="button"
      disabled={keeping.busy}
      onclick={() => {
        onsend(goal);
      }}
    >
      Send as it is
    </button>
  </div>
  <Problem text={keeping.problem} />
</section>

<style>
  .button {
    flex: 1;
  }
</style>
