// Waits for a page that has gone to its identity provider.
import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "../session/session.js";

const POLL_MS = 100;
/** A page that only passes its visitor on is gone by then. One that stays wants something. */
const PATIENCE_MS = 1500;

/** It never resolves. `signal` aborts at the next document, and if none comes the job is stopped. */
export async function awaitReturn(
  { frame, network, runtime }: Session,
  signal: AbortSignal,
  deadline: number,
): Promise<never> {
  await runtime.setPace("free");
  for (let since = performance.now(); performance.now() < Math.min(since + PATIENCE_MS, deadline);) {
    await sleep(POLL_MS, undefined, { signal });
    if ([...network.log.open].some((exchange) => network.log.isCurrent(exchange))) since = performance.now();
  }
  frame.stopForLeaving();
  throw new Error("The page did not come back.");
}
