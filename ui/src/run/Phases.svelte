<!-- An opened step: what was observed, reasoned, done and verified. -->
<script lang="ts">
  import { capital, cost, duration } from "../format";
  import type { RunId } from "../protocol";
  import Attempts from "./Attempts.svelte";
  import Picture from "./Picture.svelte";
  import type { Step } from "./run.svelte";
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
      <details>
        <summary class="link">The page as Tiller read it</summary>
        <pre class="prose">{observation.text}</pre>
      </details>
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
  {#if step.attempts.length > 0}
    <section>
      <h3>Ladder</h3>
      <Attempts attempts={step.attempts} />
    </section>
  {/if}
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
  summary {
    width: fit-content;
    font-size: 12px;
  }
  pre {
    max-height: 260px;
    margin-top: 4px;
    padding: 8px;
    overflow: auto;
    border-radius: 6px;
    background: var(--sunken);
    font: 11px/1.5 var(--mono);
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
