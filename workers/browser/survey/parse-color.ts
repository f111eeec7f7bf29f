import type { Color } from "../../common/colors.js";

const known = new Map<string, Color>();
let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** The browser converts from any CSS colour space by painting one pixel. */
function paint(css: string): Color {
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return [0, 0, 0, 0];
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = "transparent";
  pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

export function parseColor(css: string): Color {
  let color = known.get(css);
  if (!color) {
    const [, red, green, blue, alpha = "1"] = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(css) ?? [];
    color = red ? [Number(red), Number(green), Number(blue), Number(alpha)] : paint(css);
    known.set(css, color);
  }
  return color;
}
