// Pictures the other cells of a state on the load of its first.
import { isOnlyJudged, type Cell } from "../../src/protocol/cell.js";
import type { JobResult, Tour } from "../../src/protocol/jobs.js";
import type { JobCode, RunNext } from "../lifecycle/job-code.js";
import { pictureCell } from "../lifecycle/picture-cell.js";
import type { SharedLoad } from "./shared-load.js";

/** Any other load is going to be made again, or to fail in every cell. */
function isSound({ failures, unsettled, clockStops, needsMemory, metObstacle }: JobResult): boolean {
  return failures.every(isOnlyJudged) && !unsettled && !clockStops && !needsMemory && !metObstacle;
}

export async function tour(
  load: SharedLoad | undefined,
  first: JobResult,
  cells: Cell[],
  runNext: RunNext,
): Promise<Tour> {
  if (!load || !isSound(first)) {
    const reason = "The first cell of its state did not load well.";
    return { results: [], dependence: { size: reason, theme: reason } };
  }
  const code: JobCode<"capture"> = (run) => pictureCell(run, load.arrivalOf(run));
  const results: Tour["results"] = [];
  for (const [place, cell] of cells.entries()) {
    if (!load.mayServe(cell)) continue;
    const result = await runNext(cell, code, load.notes);
    if (!result.failures.every(isOnlyJudged)) load.abandon(cell, "It failed on a shared load.");
    else if (load.hasPictured(cell)) results[place] = result;
  }
  return { results, dependence: load.dependence };
}
