// Pure: which causes a mode shares with the plain cells, and which it has alone.
import { groupBy } from "../../shared/group-by.js";
import { cellName } from "../cell-id.js";
import type { Sighting } from "./roots.js";

/** Gives nothing if a plain cell has it too, or if the plain cells that would have it were not scanned. */
export function modesAlone(sightings: Sighting[], scanned: Set<string>): string[] | undefined {
  const cells = sightings.map(({ record }) => record.execution);
  const modes = cells.flatMap(({ mode }) => mode ?? []);
  const hasPlainTwin = cells.some((cell) => scanned.has(cellName({ ...cell, mode: undefined })));
  return modes.length === cells.length && hasPlainTwin ? [...new Set(modes)] : undefined;
}

/** A picture is compared with its own baseline, and accepted by itself. */
const OF_PICTURES = ["VISUAL_CHANGE", "NOT_COMPARED"];

/**
 * Browsers word one error differently. So what is wrong with a whole page is the plain cell's bug, if each of the two has
 * one of that kind. Gives that bug's sighting for each such one in a mode.
 */
export function findPlainTwins(sightings: Sighting[]): Map<Sighting, Sighting> {
  const ofPages = sightings.filter(
    ({ bug: [{ finding, label, level }] }) => !finding?.selector && level !== "note" && !OF_PICTURES.includes(label),
  );
  const keyOf = ({ record, bug, isKnown }: Sighting, mode: string | undefined): string =>
    [cellName({ ...record.execution, mode }), bug[0].label, isKnown].join();
  const byKind = groupBy(ofPages, (sighting) => keyOf(sighting, sighting.record.execution.mode));
  return new Map(
    [...byKind.values()].flatMap(([own, another]) => {
      const [twin, rival] = (own?.record.execution.mode && byKind.get(keyOf(own, undefined))) || [];
      return own && twin && !another && !rival ? [[own, twin] as const] : [];
    }),
  );
}
