import PQueue from "p-queue";
import { hasFailed, type Cell } from "../../protocol/cell.js";
import type { CapturedCell, JobResult } from "../../protocol/jobs.js";
import { unlessAborted } from "../../shared/time.js";

/** How far, in cells a worker, capture may run ahead of the oldest unfinished cell. */
const REORDER_WINDOW = 16;

export interface CellRunner {
  readonly workers: number;
  run(cell: Cell): Promise<JobResult<"capture">>;
  /** Called once the last cell is in. */
  close(): Promise<void>;
}

async function captureWithRetries(runner: CellRunner, cell: Cell): Promise<CapturedCell> {
  const isFailed = (result: JobResult<"capture">): boolean => hasFailed(cell, result.failures, result.output);
  let needsNewContext = false;
  async function run(): Promise<JobResult<"capture">> {
    let first = await runner.run({ ...cell, needsNewContext });
    // Nothing fails for what a wipe may have left behind.
    needsNewContext ||= isFailed(first);
    if (needsNewContext && first.wasWiped) first = await runner.run({ ...cell, needsNewContext });
    // A change counts only if a second picture has it too.
    if (!first.output?.visual?.diffPath) return first;
    const second = await runner.run({ ...cell, needsNewContext, isSecondLook: true });
    return { ...second, coldTry: isFailed(second) ? undefined : first };
  }
  let result = await run();
  let failedBefore = result.coldTry !== undefined && isFailed(result.coldTry);
  for (let retry = 0; retry < cell.retries && isFailed(result); retry++) [result, failedBefore] = [await run(), true];
  return { cell, result, isFlaky: failedBefore && !isFailed(result) };
}

/** Yields cells as they finish. While nothing pulls from it, at most two cells a worker start. */
export function capture(
  runner: CellRunner,
  signal?: AbortSignal,
): (cells: Iterable<Cell>) => AsyncGenerator<CapturedCell> {
  return async function* (cells) {
    const queue = new PQueue({ concurrency: runner.workers });
    const unclaimed = new Map<number, Promise<CapturedCell>>();

    async function takeFinished(): Promise<CapturedCell> {
      const captured = await unlessAborted(signal, Promise.race(unclaimed.values()));
      unclaimed.delete(captured.cell.index);
      return captured;
    }

    function hasRoomFor(cell: Cell): boolean {
      const [oldest = cell.index] = unclaimed.keys();
      return unclaimed.size < runner.workers * 2 && cell.index - oldest < runner.workers * REORDER_WINDOW;
    }

    try {
      for (const cell of cells) {
        while (!hasRoomFor(cell)) yield await takeFinished();
        const captured = queue.add(() => captureWithRetries(runner, cell));
        // The error surfaces in takeFinished, which a slow consumer may not reach for a while.
        captured.catch(() => queue.clear());
        unclaimed.set(cell.index, captured);
      }
      while (unclaimed.size > 0) yield await takeFinished();
    } finally {
      queue.clear();
    }
    // Before publication, so that a browser that will not close costs no good report.
    await runner.close();
  };
}
