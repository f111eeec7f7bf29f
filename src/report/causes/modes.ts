// Pure: whether a cause shows only in some modes.
import { cellName } from "../cell-id.js";
import type { Sighting } from "./roots.js";

/** Gives nothing if a plain cell has it too, or if the plain cells that would have it were not scanned. */
export function modesAlone(sightings: Sighting[], scanned: Set<string>): string[] | undefined {
  const cells = sightings.map(({ record }) => record.execution);
  const modes = cells.flatMap(({ mode }) => mode ?? []);
  const hasPlainTwin = cells.some((cell) => scanned.has(cellName({ ...cell, mode: undefined })));
  return modes.length === cells.length && hasPlainTwin ? [...new Set(modes)] : undefined;
}
