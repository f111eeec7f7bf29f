import type { Suspicion } from "../common/inspection.js";
import type { Picture } from "./check.js";

/** A `confirm` for checks that suspect a text: it holds only if the picture has something where the text should be. */
export function ifPainted(suspicion: Suspicion, picture: Picture): Suspicion | undefined {
  return suspicion.ink && picture.colorsIn(suspicion.ink.box).length === 1 ? undefined : suspicion;
}
