<!-- How well predictions have done so far. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { focus } from "../focus";
  import { count, percent } from "../format";
  import Problem from "../Problem.svelte";
  import type { PredictionFigures } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask, send } from "../transport";

  const task = new Task();
  let figures = $state.raw<PredictionFigures>();
  let doubted = $state(false);

  async function load() {
    ({ figures } = await ask({ command: "show_prediction_figures" }, "prediction_figures"));
    doubted = false;
  }
  onMount(() => void task.run(load));
</script>

{#if figures}
  {const { transitions, predictions, accuracy, executed, execution_success, unsafe_filtered } = $derived(figures)}
  <p class="muted">
    Learned from {count(transitions, "step")}.
    {#if accuracy !== null}Right in {percent(accuracy)} of {count(predictions, "prediction")}.{/if}
    {#if execution_success !== null}Of {executed} taken, {percent(execution_success)} worked.{/if}
    {#if unsafe_filtered > 0}{unsafe_filtered} passed over as risky.{/if}
  </p>
  {#if doubted}
    <div class="row">
      <button
        type="button"
        class="button small bad"
        onclick={() => task.run(() => send({ command: "forget_predictions" }).then(load))}
      >
        Forget for good
      </button>
      <button type="button" class="button small" onclick={() => (doubted = false)} {@attach focus}>Keep</button>
    </div>
  {:else if transitions > 0}
    <div><button type="button" class="button small" onclick={() => (doubted = true)}>Forget these steps</button></div>
  {/if}
{/if}
<Problem text={task.problem} />
