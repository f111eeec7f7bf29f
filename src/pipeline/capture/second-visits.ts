// The one place that decides when a cell is captured again: to confirm it, to see whether it is steady, or to retry it.
import { hasFailed, type Cell } from "../../protocol/cell.js";
import type { CapturedCell, JobResult } from "../../protocol/jobs.js";

type Result = JobResult<"capture">;
type Run = (cell: Cell) => Promise<Result>;

const CAPTURED_AGAIN = "It failed or changed on a shared load, and so was captured again on its own.";

const isShared = ({ load, otherSide }: Result): boolean => Boolean(load?.shared || otherSide?.load?.shared);
const hasChanged = ({ output }: Result): boolean => Boolean(output?.visual?.diffPath);
const isFailed = (cell: Cell, { failures, output }: Result): boolean => hasFailed(cell, failures, output);

/** A change counts only if a second picture has it too. */
async function lookTwice(run: Run, cell: Cell, first: Result): Promise<Result> {
  if (!hasChanged(first)) return first;
  const second = await run({ ...cell, isSecondLook: true });
  return { ...second, coldTry: isFailed(cell, second) ? undefined : first };
}

/** Nothing fails for having shared a load. A shared picture serves as the first look if the next is the same. */
async function confirm(run: Run, cell: Cell, shared: Result): Promise<Result> {
  if (!hasChanged(shared)) return lookTwice(run, cell, await run(cell));
  const own = await run({ ...cell, isSecondLook: true });
  const isUnsteady = own.output?.observations.some(({ check }) => check === "unsteady");
  return isUnsteady ? lookTwice(run, cell, await run(cell)) : own;
}

export async function captureUntilSure(run: Run, given: Cell): Promise<CapturedCell> {
  const { party: _, ...cell } = given;
  const first = await run(given);
  const needsConfirming = isShared(first) && isFailed(cell, first);
  let result = await (needsConfirming ? confirm : lookTwice)(run, cell, first);
  let failedBefore = result.coldTry !== undefined && isFailed(cell, result.coldTry);
  for (let retry = 0; retry < cell.retries && isFailed(cell, result); retry++)
    [result, failedBefore] = [await lookTwice(run, cell, await run(cell)), true];
  const load = needsConfirming ? { shared: false, reason: CAPTURED_AGAIN } : first.load;
  return { cell, result: { ...result, load }, isFlaky: failedBefore && !isFailed(cell, result) };
}
