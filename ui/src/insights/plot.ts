// What a chart shows. It is apart from drawing.ts, so that chart.js is loaded only when a chart is drawn.

export interface Series {
  name: string;
  /** A CSS variable. */
  colour: string;
  shape: "bars" | "dots";
  /** One for each interval. */
  values: (number | null)[];
}

export interface Plot {
  /** For the axis, and for the tooltip and the table. */
  intervals: { short: string; whole: string }[];
  series: Series[];
  /** The values are shares that stack up to the whole. */
  shares?: boolean;
  /** A dashed line across. */
  limit?: { value: number; colour: string };
  tick: (value: number) => string;
  word: (value: number) => string;
}
