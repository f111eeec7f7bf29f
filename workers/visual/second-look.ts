// Tells a page that has changed from one that is never the same twice.
import { PNG } from "pngjs";
import type { Cell, Observation } from "../../src/protocol/cell.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { Box } from "../common/page-messages.js";
import type { Session } from "../session/session.js";
import { difference } from "./diff.js";

const SELECTOR_TIMEOUT_MS = 2000;

export async function findUnsteadiness(
  cell: Cell,
  pictures: [Buffer, Buffer],
  page: Session | undefined,
): Promise<Observation | undefined> {
  const [first, second] = [PNG.sync.read(pictures[0]), PNG.sync.read(pictures[1])];
  const diff = difference(first, second, cell.visual);
  if (diff.changedPixels <= (cell.visual.maxChangedPixels ?? 0)) return undefined;
  const scale = second.width / cell.viewport.width;
  const { x, y, width, height } = diff.bounds();
  const box: Box = {
    x: Math.floor(x / scale),
    y: Math.floor(y / scale),
    width: Math.ceil(width / scale),
    height: Math.ceil(height / scale),
  };
  const found =
    page &&
    (await within(
      SELECTOR_TIMEOUT_MS,
      page.runtime.call("selectorAt", box).catch(() => undefined),
    ));
  const selector = found === TIMED_OUT ? undefined : found;
  const mask = selector ? `add mask: [${JSON.stringify(selector)}]` : "mask that place";
  const message = `The page is unsteady: two new pictures differ from each other. If it shows the time or random values, set freeze. Otherwise ${mask}.`;
  return { check: "unsteady", message, box, selector };
}
