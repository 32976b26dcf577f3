<!-- The share of steps that the page confirmed. -->
<script lang="ts">
  import type { NamedRate } from "../protocol";
  import Section from "./Section.svelte";
  import Top from "./Top.svelte";
  import { number, share } from "./wording";

  const {
    title,
    rates,
    word = String,
  }: { title: string; rates: NamedRate[]; word?: (name: string) => string } = $props();
</script>

<Section {title}>
  {#snippet aside()}<span class="meta">verified steps</span>{/snippet}
  <Top label={title} items={rates}>
    {#snippet row(rate: NamedRate)}
      <div class="rate">
        <span class="clip" title={rate.name}>{word(rate.name)}</span>
        <span class="track"><span style:width="{(rate.share ?? 0) * 100}%"></span></span>
        <span>{share(rate.share)}</span>
        <span class="meta">{number(rate.succeeded)} of {number(rate.of)}</span>
      </div>
    {/snippet}
  </Top>
</Section>

<style>
  .rate {
    display: grid;
    grid-template-columns: 3fr 2fr 42px minmax(96px, max-content);
    align-items: center;
    gap: 8px;
    height: 23px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .clip {
    text-align: left;
  }
  .track {
    display: flex;
    height: 5px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--line);
  }
  .track span {
    background: var(--accent);
  }
</style>
