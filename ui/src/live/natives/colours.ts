/** Hue in degrees, then saturation and lightness in percent. */
export type Hsl = [number, number, number];

export function toHex([hue, saturation, lightness]: Hsl): string {
  const [light, reach] = [lightness / 100, (saturation / 100) * (Math.min(lightness, 100 - lightness) / 100)];
  const channel = (offset: number) => {
    const at = (offset + hue / 30) % 12;
    const level = light - reach * Math.max(-1, Math.min(at - 3, 9 - at, 1));
    return Math.round(level * 255)
      .toString(16)
      .padStart(2, "0");
  };
  return `#${[0, 8, 4].map(channel).join("")}`;
}

export function toHsl(hex: string): Hsl {
  const channel = (at: number) => parseInt(hex.slice(at, at + 2), 16) / 255;
  const [red, green, blue] = [channel(1), channel(3), channel(5)];
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const [span, light] = [most - least, (most + least) / 2];
  if (span === 0) return [0, 0, light * 100];
  const sixth =
    most === red ? (green - blue) / span : most === green ? (blue - red) / span + 2 : (red - green) / span + 4;
  return [((sixth + 6) % 6) * 60, (span / (1 - Math.abs(2 * light - 1))) * 100, light * 100];
}

/** "#rrggbb" from three or six digits, with or without the sign. */
export function readHex(text: string): string | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(text.trim().toLowerCase())?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
}
