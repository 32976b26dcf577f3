<!-- An opened step: what was observed, reasoned, done and verified. -->
<script lang="ts">
  import { capital, cost, duration } from "../format";
  import type { RunId } from "../protocol";
  import { details } from "./switch.svelte";
  import Details from "./Details.svelte";
  import DetailsSwitch from "./DetailsSwitch.svelte";
  import Picture from "./Picture.svelte";
  import type { Step } from "./run.svelte";
  import Verbatim from "./Verbatim.svelte";
  import { VERDICT } from "./wording";

  const { run, step }: { run: RunId; step: Step } = $props();
  const { observation, action, verification, pictures } = $derived(step);
  const reasoning = $derived(step.reasoning?.text ?? step.thinking);
</script>

<div class="phases">
  {#if observation}
    <section>
      <h3>Observation</h3>
      <p class="prose">
        {[observation.title || "Untitled page", ...observation.states].join(" · ").replaceAll("_", " ")}
      </p>
      <p class="meta clip" title={observation.url}>{observation.url}</p>
      <Verbatim label="The page as Tiller read it" text={observation.text} />
    </section>
  {/if}
  {#if reasoning || step.reasoning}
    <section>
      <h3>Reasoning</h3>
      <p class="prose">{reasoning || "None was given."}</p>
    </section>
  {/if}
  {#if action}
    <section>
      <h3>Action</h3>
      <p class="prose">{capital(action.description)}</p>
      {#if pictures.before}<Picture
          {run}
          name={pictures.before}
          mark={action.element}
          label="The page before the action"
        />{/if}
    </section>
  {/if}
  {#if verification}
    {const { word, tone } = $derived(VERDICT[verification.verdict])}
    <section>
      <h3>Verification</h3>
      <p class="prose"><b class={tone}>{word}.</b> {capital(verification.summary)}</p>
      <ul>
        {#each verification.changes as change, index (index)}
          <li class={["prose", { bad: change.kind === "error" || change.kind === "request_failed" }]}>{change.text}</li>
        {/each}
      </ul>
      {#if pictures.after}<Picture {run} name={pictures.after} label="The page after the action" />{/if}
      <p class="meta">{duration(verification.duration_ms)} · {cost(verification.cost_usd)}</p>
    </section>
  {/if}
  <DetailsSwitch />
  {#if details.shown}<Details {run} step={step.number} attempts={step.attempts} stage={verification ?? action} />{/if}
</div>

<style>
  .phases {
    display: flex;
    flex-direction: column;
    gap: 12px;
    margin: 6px 6px 10px 12px;
    padding: 2px 0 2px 15px;
    border-left: 1px solid var(--line);
  }
  section {
    display: flex;
    flex-direction: column;
    gap: 3px;
  }
  h3 {
    color: var(--muted);
    font-size: 11.5px;
  }
  li {
    margin-left: 15px;
    color: var(--muted);
    font-size: 12px;
    list-style: disc;
  }
  li.bad {
    color: var(--bad);
  }
</style>
