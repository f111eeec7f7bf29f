import type { Cell } from "../../protocol/cell.js";
import type { CapturedCell, JobResult } from "../../protocol/jobs.js";
import { unlessAborted } from "../../shared/time.js";
import { captureUntilSure } from "./second-visits.js";
import { eachAlone, inParties } from "./sharing/parties.js";

/** How far, in cells a worker, capture may run ahead of the oldest unfinished cell. */
export const REORDER_WINDOW = 16;

export interface CellRunner {
  readonly workers: number;
  /** The cells of a state are started together, so that they can share a load. */
  readonly sharesLoads?: boolean;
  run(this: void, cell: Cell): Promise<JobResult<"capture">>;
  /** Called once the last cell is in. */
  close(): Promise<void>;
}

export function partiesOf({ sharesLoads }: CellRunner, cells: Iterable<Cell>): Iterable<Cell[]> {
  return sharesLoads ? inParties(cells) : eachAlone(cells);
}

/** Yields cells as they finish. While nothing pulls from it, at most two cells a worker start, or two states. */
export function capture(
  runner: CellRunner,
  signal?: AbortSignal,
  takeStarted?: (cell: Cell) => Promise<CapturedCell> | undefined,
): (cells: Iterable<Cell>) => AsyncGenerator<CapturedCell> {
  return async function* (cells) {
    const unclaimed = new Map<number, { party: Cell[]; captured: Promise<CapturedCell> }>();

    async function takeFinished(): Promise<CapturedCell> {
      const first = Promise.race(Array.from(unclaimed.values(), ({ captured }) => captured));
      const captured = await unlessAborted(signal, first);
      unclaimed.delete(captured.cell.index);
      return captured;
    }

    function hasRoomFor(index: number): boolean {
      const [oldest = index] = unclaimed.keys();
      const parties = new Set(Array.from(unclaimed.values(), ({ party }) => party));
      return parties.size < runner.workers * 2 && index - oldest < runner.workers * REORDER_WINDOW;
    }

    for (const party of partiesOf(runner, cells)) {
      while (!hasRoomFor(party[0]?.index ?? 0)) yield await takeFinished();
      for (const cell of party) {
        const captured = takeStarted?.(cell) ?? captureUntilSure(runner.run, cell);
        // The error surfaces in takeFinished, which a slow consumer may not reach for a while.
        captured.catch(() => {});
        unclaimed.set(cell.index, { party, captured });
      }
    }
    while (unclaimed.size > 0) yield await takeFinished();
    // Before publication, so that a browser that will not close costs no good report.
    await runner.close();
  };
}
