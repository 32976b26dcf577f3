<!-- A chart over time with its legend, or the same figures as a table. -->
<script lang="ts">
  import { onMount } from "svelte";
  import Grid from "../Grid.svelte";
  import Problem from "../Problem.svelte";
  import { Task } from "../task.svelte";
  import type { Plot } from "./plot";
  import Section from "./Section.svelte";

  interface Props {
    title: string;
    plot: Plot;
    legend: { name: string; colour: string; shape: "bars" | "dots" | "dashes"; figure: string; about?: string }[];
    columns: string[];
    rows: string[][];
  }
  const { title, plot, legend, columns, rows }: Props = $props();
  const loading = new Task();
  let drawing = $state.raw<typeof import("./drawing")>();
  let asTable = $state(false);

  onMount(() => void loading.run(async () => (drawing = await import("./drawing"))));
</script>

<Section {title}>
  {#snippet aside()}
    <button class="link" aria-label="{title}: show {asTable ? 'chart' : 'table'}" onclick={() => (asTable = !asTable)}>
      {asTable ? "Chart" : "Table"}
    </button>
  {/snippet}
  <div class="plot">
    {#if asTable}
      <Grid label="{title}, newest first" {columns} {rows} />
    {:else if loading.problem}
      <Problem text="The chart could not be drawn, but its table has the figures. {loading.problem}" />
    {:else}
      <div class="picture" role="img" aria-label="{title} over time. The table has the same figures.">
        <canvas {@attach (canvas: HTMLCanvasElement) => drawing?.draw(canvas, plot)}></canvas>
      </div>
    {/if}
  </div>
  <ul>
    {#each legend as { name, colour, shape, figure, about } (name)}
      <li title={about}><span class={shape} style:--colour="var({colour})"></span>{name} <b>{figure}</b></li>
    {/each}
  </ul>
</Section>

<style>
  .plot {
    --grid-height: 240px;
  }
  .picture {
    position: relative;
    height: 140px;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 14px;
    color: var(--muted);
    font-size: 12px;
  }
  b {
    color: var(--ink);
    font-weight: 500;
  }
  span {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 5px;
    border-radius: 2px;
    background: var(--colour);
  }
  .dots {
    border-radius: 50%;
    scale: 0.75;
  }
  .dashes {
    width: 12px;
    height: 5px;
    border-top: 1px dashed var(--colour);
    border-radius: 0;
    background: none;
  }
</style>
