<script lang="ts">
  import { readHex, toHex, toHsl, type Hsl } from "./colours";

  const { value, onpick }: { value: string; onpick: (value: string) => void } = $props();
  const GREYS = [0, 20, 40, 55, 70, 82, 93, 100].map((lightness) => toHex([0, 0, lightness]));
  const HUES = [0, 28, 48, 135, 185, 220, 270, 325].map((hue) => toHex([hue, 80, 50]));
  const SLIDERS = [
    { name: "Hue", most: 360 },
    { name: "Saturation", most: 100 },
    { name: "Lightness", most: 100 },
  ];
  let typed = $state<string>();
  /** Kept beside the digits, in which a grey has lost its hue. */
  let slid = $state<Hsl>();
  const text = $derived(typed ?? value);
  const colour = $derived(readHex(text));
  const hsl = $derived(slid ?? toHsl(colour ?? readHex(value) ?? "#000000"));

  function changed(from: Hsl, nth: number, to: number): Hsl {
    return [nth === 0 ? to : from[0], nth === 1 ? to : from[1], nth === 2 ? to : from[2]];
  }

  function track(nth: number, most: number): string {
    const base: Hsl = nth === 0 ? [0, 90, 50] : hsl;
    const stops = Array.from({ length: 7 }, (_, stop) => toHex(changed(base, nth, (most * stop) / 6)));
    return `linear-gradient(to right, ${stops.join(", ")})`;
  }

  function write(digits: string) {
    typed = digits;
    slid = undefined;
  }

  function slide(nth: number, to: number) {
    slid = changed(hsl, nth, to);
    typed = toHex(slid);
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (colour) onpick(colour);
  }
</script>

<div role="dialog" aria-label="Choose a colour">
  <form class="stack" onsubmit={submit}>
    <div class="swatches">
      {#each [...HUES, ...GREYS] as swatch (swatch)}
        <button
          type="button"
          aria-label={swatch}
          aria-pressed={swatch === colour}
          style:background={swatch}
          onclick={() => {
            write(swatch);
          }}
        ></button>
      {/each}
    </div>
    {#each SLIDERS as { name, most }, nth (name)}
      <input
        type="range"
        aria-label={name}
        title={name}
        max={most}
        value={Math.round(hsl[nth] ?? 0)}
        style:background-image={track(nth, most)}
        oninput={(event) => {
          slide(nth, event.currentTarget.valueAsNumber);
        }}
      />
    {/each}
    <div class="row">
      <span class="sample" style:background={toHex(hsl)}></span>
      <input
        class="digits"
        aria-label="Hex colour"
        aria-invalid={!colour}
        spellcheck="false"
        autocomplete="off"
        data-first
        bind:value={() => text, write}
        onfocus={(event) => {
          event.currentTarget.select();
        }}
      />
      <button class="button primary" disabled={!colour}>Done</button>
    </div>
    {#if !colour}<p class="bad" role="alert">Write a colour like #3560e4.</p>{/if}
  </form>
</div>

<style>
  form {
    width: 244px;
    padding: 10px;
    gap: 10px;
  }
  .swatches {
    display: grid;
    grid-template-columns: repeat(8, 1fr);
    gap: 4px;
  }
  .swatches button,
  .sample {
    height: 24px;
    border-radius: 5px;
    box-shadow: inset 0 0 0 1px #8080804d;
    outline-offset: 1px;
  }
  [aria-pressed="true"] {
    outline: 2px solid var(--ink);
  }
  .sample {
    flex: none;
    width: 30px;
    height: 30px;
  }
  .digits {
    font-family: var(--mono);
    -webkit-user-select: text;
    user-select: text;
  }
  [type="range"] {
    height: 14px;
    padding: 0;
    border-radius: 7px;
    outline-offset: 2px;
  }
  [type="range"]::-webkit-slider-thumb {
    width: 14px;
    height: 14px;
    border: 2px solid #fff;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1px #00000080;
    -webkit-appearance: none;
    appearance: none;
  }
</style>
