// How a cell tells of the requests that were kept from the server.
import type { Cell, Observation } from "../../src/protocol/cell.js";
import { describeBlocked } from "../checks/write-blocked.js";
import type { RunningJob } from "../thread/running-job.js";

/** Where steps or a hook ask for something, a blocked request may mean that the picture lacks it. That is a finding. */
export function blockedActions({ notes }: RunningJob): string[] | undefined {
  return notes.hasActed ? notes.blockedWrites : undefined;
}

/** Elsewhere it is a page that saves by itself, and must fail no gate. */
export function tellOfBlockedWrites(run: RunningJob<Cell>, observations: Observation[]): void {
  const { blockedWrites = [], guessed = [] } = run.notes;
  for (const request of guessed)
    run.warn(
      `${request} may be a write, and was not sent. It got the nearest answer from when the page was opened, which may not fit. If it only reads, add it to data.include.`,
    );
  const isTold = observations.some(({ check }) => check === "write-blocked");
  if (isTold || run.task.visit.checks["write-blocked"] === "off") return;
  for (const request of blockedWrites) run.warn(describeBlocked([request]));
}
