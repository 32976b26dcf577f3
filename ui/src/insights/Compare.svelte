<!-- Two revisions of a workflow, or two ladders, side by side. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { count } from "../format";
  import Problem from "../Problem.svelte";
  import type { VariantCount, VariantFigures } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import Section from "./Section.svelte";
  import { dollars, NONE, outOf, priced, share, time, variantName } from "./wording";

  const ROWS: [string, (side: VariantFigures) => [value: string, basis: string]][] = [
    ["Succeeded", ({ success }) => [share(success.share), outOf(success, "run")]],
    ["Cost a run", ({ cost }) => [dollars(cost.mean_usd), priced(cost)]],
    [
      "Time a run",
      ({ median_ms, success }) => [
        time(median_ms),
        median_ms === null ? "none succeeded" : `median of ${count(success.succeeded, "run")}`,
      ],
    ],
    [
      "Methods used",
      ({ methods, steps }) => [
        methods.map((it) => `${it.method}\u00a0${share(it.share)}`).join(", ") || NONE,
        count(steps, "step"),
      ],
    ],
  ];

  const { days, variants }: { days: number | null; variants: VariantCount[] } = $props();
  const task = new Task();
  let wanted = $state<string>();
  /** By name, so that a choice outlasts a change of period. */
  let picked = $state<(string | undefined)[]>([]);
  let sides = $state.raw<VariantFigures[]>([]);
  let asked = 0;

  const subjectOf = ({ variant: { workflow, ladder } }: VariantCount) =>
    ladder === null
      ? `Revisions of ${workflow ?? ""}`
      : workflow === null
        ? "Ladders, in all runs"
        : `Ladders, in runs of ${workflow}`;
  const membersOf = (subject?: string) => variants.filter((it) => subjectOf(it) === subject);
  const subjects = $derived([...new Set(variants.map(subjectOf))].filter((it) => membersOf(it).length > 1));
  const subject = $derived(subjects.find((it) => it === wanted) ?? subjects[0]);
  const members = $derived(membersOf(subject));
  // At first the one before the latest, and the latest.
  const pair = $derived(
    [1, 0].flatMap(
      (usual, side) =>
        (members.find((it) => variantName(it.variant) === picked[side]) ?? members[usual])?.variant ?? [],
    ),
  );

  async function load() {
    const turn = ++asked;
    const reply = await ask({ command: "compare_variants", days, variants: pair }, "comparison");
    if (turn === asked) ({ sides } = reply);
  }
  $effect(() => {
    if (pair.length > 0) void untrack(() => task.run(load));
  });

  function choose(next?: string) {
    wanted = next;
    picked = [];
  }
</script>

<Section title="Compare">
  {#if subject === undefined}
    <p class="muted">Once two revisions of a workflow have run, or two ladders, they can be compared here.</p>
  {:else}
    <select aria-label="What to compare" bind:value={() => subject, choose}>
      {#each subjects as name (name)}<option>{name}</option>{/each}
    </select>
    <table aria-busy={task.busy}>
      <thead>
        <tr>
          <td></td>
          {#each pair as variant, side (side)}
            <th scope="col">
              <select
                class="clip"
                aria-label={side === 0 ? "First to compare" : "Second to compare"}
                title={variantName(variant)}
                bind:value={() => variantName(variant), (name: string) => (picked[side] = name)}
              >
                {#each members.map((it) => variantName(it.variant)) as name (name)}<option>{name}</option>{/each}
              </select>
            </th>
          {/each}
        </tr>
      </thead>
      {#if !task.problem}
        <tbody>
          {#if sides.some((side) => side.variant.ladder)}
            <tr class="words">
              <th scope="row" class="meta">Order</th>
              {#each sides as { variant }, index (index)}<td><p>{variantName(variant)}</p></td>{/each}
            </tr>
          {/if}
          {#each ROWS as [name, tell], place (name)}
            <tr class={{ words: place === ROWS.length - 1 }}>
              <th scope="row" class="meta">{name}</th>
              {#each sides.map(tell) as [value, basis], index (index)}
                <td>
                  <p>{value}</p>
                  <p class="meta">{basis}</p>
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      {/if}
    </table>
    <Problem text={task.problem} />
    {#if task.problem}<div><button class="button small" onclick={() => task.run(load)}>Try again</button></div>{/if}
  {/if}
</Section>

<style>
  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }
  thead td {
    width: 88px;
  }
  th {
    padding: 0 0 6px 8px;
    font-weight: 400;
    text-align: left;
  }
  tbody :is(th, td) {
    padding: 5px 0 5px 18px;
    border-top: 1px solid var(--line);
    vertical-align: baseline;
  }
  tbody th:first-child {
    padding-left: 0;
  }
  p:first-child {
    font-weight: 600;
  }
  .words p:first-child {
    font-size: 12px;
    font-weight: 400;
  }
</style>
