// The only module that imports chart.js.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartDataset,
  LinearScale,
  LineController,
  LineElement,
  type Plugin,
  PointElement,
  Tooltip,
} from "chart.js";
import type { Plot } from "./plot";

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

type Kind = "bar" | "line";

/** Draws it, and again whenever the theme changes. Gives the way to stop. */
export function draw(canvas: HTMLCanvasElement, plot: Plot): () => void {
  let chart = chartOf(canvas, plot);
  const theme = new MutationObserver(() => {
    chart.destroy();
    chart = chartOf(canvas, plot);
  });
  theme.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    theme.disconnect();
    chart.destroy();
  };
}

function chartOf(canvas: HTMLCanvasElement, { intervals, series, shares = false, limit, tick, word }: Plot) {
  const style = getComputedStyle(canvas);
  const paint = (variable: string) => style.getPropertyValue(variable).trim();
  const font = { family: style.fontFamily, size: 11 };
  const ticks = { color: paint("--muted"), font };

  const datasets = series.map(({ name, colour, shape, values }): ChartDataset<Kind, (number | null)[]> => {
    const common = { label: name, data: values, backgroundColor: paint(colour), borderColor: paint(colour) };
    return shape === "dots"
      ? { ...common, type: "line", showLine: false, pointRadius: 2.5, order: 0 }
      : {
          ...common,
          type: "bar",
          maxBarThickness: 34,
          categoryPercentage: 0.86,
          borderRadius: shares ? 0 : 2,
          order: 1,
        };
  });

  const line: Plugin<Kind> = {
    id: "limit",
    beforeDatasetsDraw({ ctx, chartArea, scales }) {
      const y = limit && scales.y?.getPixelForValue(limit.value);
      if (!limit || y === undefined) return;
      ctx.save();
      ctx.strokeStyle = paint(limit.colour);
      ctx.setLineDash([4, 3]);
      ctx.beginPath();
      ctx.moveTo(chartArea.left, Math.floor(y) + 0.5);
      ctx.lineTo(chartArea.right, Math.floor(y) + 0.5);
      ctx.stroke();
      ctx.restore();
    },
  };

  return new Chart<Kind, (number | null)[], string>(canvas, {
    type: "bar",
    data: { labels: intervals.map(({ short }) => short), datasets },
    plugins: [line],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { autoPadding: false },
      interaction: { mode: "index", intersect: false },
      scales: {
        x: {
          stacked: shares,
          grid: { display: false },
          border: { color: paint("--edge") },
          ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 18 },
        },
        y: {
          stacked: shares,
          min: 0,
          max: shares ? 1 : undefined,
          suggestedMax: Math.max(0.001, (limit?.value ?? 0) * 1.1),
          grid: { color: paint("--line"), drawTicks: false },
          border: { display: false },
          ticks: {
            ...ticks,
            padding: 6,
            maxTicksLimit: 5,
            stepSize: shares ? 0.5 : undefined,
            callback: (value) => tick(Number(value)),
          },
          // So that the bars of one chart stand over those of the next.
          afterFit: (axis) => (axis.width = Math.max(axis.width, 48)),
        },
      },
      plugins: {
        tooltip: {
          backgroundColor: paint("--surface"),
          borderColor: paint("--edge"),
          borderWidth: 1,
          titleColor: paint("--ink"),
          bodyColor: paint("--ink"),
          titleFont: font,
          bodyFont: font,
          boxPadding: 3,
          filter: ({ raw }) => raw !== null,
          callbacks: {
            title: ([first]) => (first && intervals[first.dataIndex]?.whole) ?? "",
            label: ({ dataset, raw }) => `${dataset.label ?? ""}: ${word(Number(raw))}`,
          },
        },
      },
    },
  });
}
