<!-- A step that is being tried: the values that it lacks, and then its run. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import PathField from "../../PathField.svelte";
  import Problem from "../../Problem.svelte";
  import { scrollable } from "../../run/focus";
  import RunView from "../../run/RunView.svelte";
  import { send } from "../../transport";
  import { focusSelected } from "./arrange";
  import Tool from "./Tool.svelte";
  import { getTrial } from "./trial.svelte";

  const trial = getTrial();
  const { run, asking } = $derived(trial);
  let pane = $state<HTMLElement>();

  $effect(() => {
    if (run?.pending ?? run?.result) pane?.scrollTo({ top: pane.scrollHeight });
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (asking) void trial.proceed(asking).then(() => focusSelected());
  }

  function close() {
    trial.close();
    return focusSelected();
  }
</script>

<section class="dock stack" aria-label="Trial">
  <div class="row">
    <p class="grow clip"><b>Trying it in the tab.</b> <span class="muted">The workflow is not changed.</span></p>
    {#if run && !run.result}
      <button class="button small" onclick={() => trial.task.run(() => send({ command: "stop", run: run.id }))}>
        Stop
      </button>
    {:else}
      <Tool label="Close the trial" Icon={X} onclick={close} />
    {/if}
  </div>
  <Problem text={trial.task.problem} />
  {#if asking}
    <form
      class="stack scroll"
      onsubmit={submit}
      {@attach (form: HTMLElement) => {
        form.querySelector("input")?.focus();
      }}
    >
      {#each asking.needs.filter((need) => need.default === null) as { name, label, file, password } (name)}
        {#if file}
          <PathField
            {label}
            kind="file"
            placeholder="A file"
            required
            bind:value={() => trial.values[name] ?? "", (path: string) => (trial.values[name] = path)}
          />
        {:else}
          <label class="field">
            <span>{label}</span>
            <input type={password ? "password" : "text"} spellcheck="false" bind:value={trial.values[name]} />
          </label>
        {/if}
      {/each}
      <button class="button primary" disabled={!trial.possible}>Try it with these</button>
    </form>
  {:else if run}
    <div class="scroll" bind:this={pane} {@attach scrollable}>
      {#key run}<RunView {run} live row />{/key}
    </div>
  {/if}
</section>

<style>
  .scroll {
    flex: auto;
  }
</style>
