// The page's clock cannot be turned back. A visit that moved it too far says where to stop, and starts over.
import type { RunningJob } from "../thread/running-job.js";

/** Timers and motion each have one stop for every number of steps taken. */
export interface StopPlace {
  of: "timers" | "motion";
  stepsTaken: number;
}

function keyOf({ of, stepsTaken }: StopPlace): number {
  return of === "timers" ? stepsTaken : -1 - stepsTaken;
}

/** What an earlier try has asked for. */
export function readStop(run: RunningJob, place: StopPlace): number | undefined {
  return run.task.visit.clockStops?.[keyOf(place)];
}

export function hasAskedForStop(run: RunningJob, place: StopPlace): boolean {
  return run.notes.clockStops?.[keyOf(place)] !== undefined;
}

/** `undefined` takes the request back. */
export function askForStop(run: RunningJob, place: StopPlace, stop: number | undefined): void {
  const stops = { ...run.notes.clockStops };
  if (stop === undefined) delete stops[keyOf(place)];
  else stops[keyOf(place)] = stop;
  run.notes.clockStops = Object.keys(stops).length > 0 ? stops : undefined;
}
