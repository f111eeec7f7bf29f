import { runMerge } from "../pipeline/run-merge.js";
import type { Execution } from "../report/schema.js";
import { assertAtMostOne, ciFlags, type RawFlags } from "./flags.js";
import { presentOutcome } from "./outcome.js";
import { untilStopped } from "./stoppable.js";

/** A merge runs none of the user's code, so stdout is its own. */
function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

export function mergeCommand(folders: string[], flags: RawFlags): Promise<number> {
  assertAtMostOne(flags, ["json", "ndjson"]);
  const onExecution = flags.ndjson
    ? (execution: Execution): Promise<void> => print(`${JSON.stringify(execution)}\n`)
    : undefined;
  const options = { ...ciFlags(flags), onExecution };
  return untilStopped(async ({ signal }) =>
    presentOutcome(await runMerge(process.cwd(), folders, { ...options, signal }), flags, print),
  );
}
