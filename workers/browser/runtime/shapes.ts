// What a page draws without words, such as a chart's lines and bars. It is the same in every theme.
import { FRAME } from "../../common/landmarks.js";
import { isInView } from "./looks.js";

const MAX_ELEMENTS = 5000;
/** An icon is smaller. */
const LEAST_PX = 40;
const GRAIN = 16;

/** How many of a few spots have paint. A canvas that holds another origin's image cannot be read. */
function paintOn(canvas: HTMLCanvasElement): number {
  try {
    const pen = new OffscreenCanvas(GRAIN, GRAIN).getContext("2d", { willReadFrequently: true });
    if (!pen) return 0;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(canvas, 0, 0, GRAIN, GRAIN);
    const [ground, ...spots] = new Uint32Array(pen.getImageData(0, 0, GRAIN, GRAIN).data.buffer);
    return Math.ceil(spots.filter((spot) => spot !== ground).length / GRAIN);
  } catch {
    return 0;
  }
}

/** Each is a kind and a size, so that one which has only moved is the same. */
export function listShapes(): string[] {
  return [...document.querySelectorAll("body :empty, canvas")].slice(0, MAX_ELEMENTS).flatMap((element) => {
    const { width, height } = element.getBoundingClientRect();
    const isDrawn =
      Math.max(width, height) >= LEAST_PX && (Math.min(width, height) > 1 || element instanceof SVGElement);
    if (!isDrawn || !isInView(element) || element.closest(FRAME)) return [];
    const paint = element instanceof HTMLCanvasElement ? ` ${paintOn(element)}` : "";
    return `${element.localName} ${Math.round(width)}×${Math.round(height)}${paint}`;
  });
}
