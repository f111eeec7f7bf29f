// Shared by the page and the thread.
export type Color = [red: number, green: number, blue: number, alpha: number];

/** Below this WCAG ratio text can hardly be made out. Light grey (#ccc) on white is 1.6. */
const LEAST_CONTRAST = 1.5;

function linear(channel: number): number {
  const value = channel / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function luminance([red, green, blue]: Color): number {
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

export function contrast(a: Color, b: Color): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first / second, second / first);
}

/** Red on green has no contrast in lightness, and can be read all the same. */
export function isIndistinct(a: Color, b: Color): boolean {
  return contrast(a, b) < LEAST_CONTRAST && Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) < 160;
}

export function over([red, green, blue, alpha]: Color, ground: Color): Color {
  const mix = (top: number, bottom: number): number => Math.round(top * alpha + bottom * (1 - alpha));
  return [mix(red, ground[0]), mix(green, ground[1]), mix(blue, ground[2]), 1];
}

export function toHex(color: Color): string {
  return `#${color
    .slice(0, 3)
    .map((channel) => channel.toString(16).padStart(2, "0"))
    .join("")}`;
}
