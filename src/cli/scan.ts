import { setFlagsFromString } from "node:v8";
import { filtersOf } from "../pipeline/input/chosen-modes.js";
import type { ScanOptions } from "../pipeline/input/options.js";
import { cellName } from "../report/cell-id.js";
import { plain } from "../shared/plain-text.js";
import { isInnerProcess, openDataChannel, runInnerProcess, type DataChannel } from "./data-channel.js";
import { printDecisions } from "./decisions.js";
import { assertAtMostOne, ciFlags, filterFlags, listFlag, numberFlag, textFlag, type RawFlags } from "./flags.js";
import { presentOutcome } from "./outcome.js";
import { Progress } from "./progress.js";
import { printRecaptures } from "./recaptures.js";
import { untilStopped } from "./stoppable.js";
import { tell } from "./terminal.js";

const DATA_FLAGS = ["list", "json", "ndjson"];
const LONG_SCAN_CELLS = 10;

/**
 * V8 lets a heap grow fourfold between collections, so a long run would hold far more memory than it uses. Call it once
 * all is loaded, since a changed flag voids every code cache.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=50");
}

export function toOptions(url: string | undefined, flags: RawFlags): ScanOptions {
  return {
    url,
    maxRoutes: numberFlag(flags, "maxRoutes"),
    config: textFlag(flags, "config"),
    baseURL: textFlag(flags, "baseUrl"),
    against: textFlag(flags, "against"),
    replay: flags.replay === undefined ? undefined : Boolean(flags.replay),
    workers: numberFlag(flags, "workers"),
    isolation: textFlag(flags, "isolation") as ScanOptions["isolation"],
    storageState: textFlag(flags, "storageState"),
    explore: Boolean(flags.explore),
    sweep: Boolean(flags.sweep),
    hide: listFlag(flags, "hide"),
    ignoreHTTPSErrors: Boolean(flags.ignoreHttpsErrors),
    strict: Boolean(flags.strict),
    failOnNew: Boolean(flags.failOnNew),
    headed: Boolean(flags.headed),
    changed: Boolean(flags.changed),
    failed: Boolean(flags.failed),
    causes: listFlag(flags, "cause"),
    keep: Boolean(flags.keep),
    trace: Boolean(flags.trace),
    shard: textFlag(flags, "shard"),
    connect: textFlag(flags, "connect"),
    filters: filterFlags(flags),
    ...ciFlags(flags),
  };
}

async function printCells(options: ScanOptions, stdout: DataChannel | undefined): Promise<number> {
  const [{ lookAhead }, { plan }] = await Promise.all([
    import("../pipeline/look-ahead.js"),
    import("../pipeline/plan/plan.js"),
  ]);
  const progress = new Progress();
  const discovered = await lookAhead({ ...options, onExplored: progress.onExplored }).finally(() => progress.clear());
  await stdout?.write(
    Array.from(plan(discovered, filtersOf(options)).cells(), (cell) => `${cellName(cell)}\n`).join(""),
  );
  for (const note of discovered.signIns) tell(plain(note));
  printDecisions(discovered.decisions);
  for (const warning of discovered.warnings) tell(`\nWarning: ${plain(warning)}`);
  return 0;
}

async function scanAndPrint(options: ScanOptions, flags: RawFlags, stdout: DataChannel | undefined): Promise<number> {
  const { runScan } = await import("../pipeline/run.js");
  const progress = new Progress();
  if (options.url) tell("Finding the routes and their data…");
  const result = await runScan({
    ...options,
    onExplored: progress.onExplored,
    onNote: (text) => (progress.clear(), tell(plain(text))),
    onProgress(event) {
      if (event.completed === LONG_SCAN_CELLS) keepHeapSmall();
      progress.update(event);
    },
    onExecution: flags.ndjson ? (execution) => stdout?.write(`${JSON.stringify(execution)}\n`) : undefined,
  }).finally(() => progress.clear());
  for (const note of result.signIns) tell(plain(note));
  if (result.recaptures) printRecaptures(result.recaptures);
  return presentOutcome(result, flags, (text) => stdout?.write(text), options.url);
}

export async function scanCommand(url: string | undefined, flags: RawFlags): Promise<number> {
  assertAtMostOne(flags, DATA_FLAGS);
  assertAtMostOne(flags, ["list", "changed"]);
  const options = toOptions(url, flags);
  const printsData = DATA_FLAGS.some((name) => flags[name]);
  if (printsData && !isInnerProcess()) return runInnerProcess();

  return untilStopped(({ signal, stop }) => {
    const stdout = printsData ? openDataChannel(stop) : undefined;
    const done = flags.list
      ? printCells({ ...options, signal }, stdout)
      : scanAndPrint({ ...options, signal }, flags, stdout);
    return done.finally(() => stdout?.close());
  });
}
