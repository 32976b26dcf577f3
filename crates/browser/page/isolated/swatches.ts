// Words for a colour swatch, which usually has no name but its paint.

/** Each name holds up to this hue, in degrees. */
const HUES = [
  [15, "red"],
  [45, "orange"],
  [70, "yellow"],
  [170, "green"],
  [195, "cyan"],
  [255, "blue"],
  [290, "purple"],
  [345, "pink"],
  [360, "red"],
] as const;

function colourName(red: number, green: number, blue: number): string {
  const most = Math.max(red, green, blue);
  if (most - Math.min(red, green, blue) < 20) return most < 40 ? "black" : most > 235 ? "white" : "grey";
  const angle = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  return HUES.find(([upTo]) => (angle + 360) % 360 <= upTo)?.[1] ?? "";
}

/** A colour set on an empty element itself is its content. One from a style sheet may be only a theme. */
export function swatchWords(element: Element): string | undefined {
  if (!(element instanceof HTMLElement) || element.childElementCount > 0 || element.textContent.trim())
    return undefined;
  const paint = element.style.backgroundColor && getComputedStyle(element).backgroundColor;
  const [, red, green, blue] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(paint) ?? [];
  return red && `${colourName(Number(red), Number(green), Number(blue))} swatch`;
}
