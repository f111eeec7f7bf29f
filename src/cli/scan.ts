import { setFlagsFromString } from "node:v8";
import { cellName } from "../contracts/cell.js";
import { messageOf, StatecraftError } from "../contracts/errors.js";
import { reportToJson } from "../contracts/rendered.js";
import { unlessAborted } from "../contracts/time.js";
import type { ScanOptions } from "../pipeline/options.js";
import { isInnerProcess, openDataChannel, runInnerProcess, type DataChannel } from "./data-channel.js";
import { assertAtMostOne, listFlag, numberFlag, textFlag, type RawFlags } from "./flags.js";
import { Progress } from "./progress.js";
import { exitCodeFor, onStopSignal, type StopSignal } from "./signals.js";
import { printSummary } from "./summary.js";
import { tell } from "./terminal.js";

const DATA_FLAGS = ["list", "json", "ndjson"];

function toOptions(flags: RawFlags): ScanOptions {
  return {
    config: textFlag(flags, "config"),
    baseURL: textFlag(flags, "baseUrl"),
    workers: numberFlag(flags, "workers"),
    storageState: textFlag(flags, "storageState"),
    strict: Boolean(flags.strict),
    headed: Boolean(flags.headed),
    filters: {
      routes: listFlag(flags, "route"),
      states: listFlag(flags, "state"),
      viewports: listFlag(flags, "viewport"),
      themes: listFlag(flags, "theme"),
    },
  };
}

async function printCells(options: ScanOptions, stdout: DataChannel | undefined): Promise<number> {
  const [{ prepareProject }, { plan }] = await Promise.all([
    import("../pipeline/prepare.js"),
    import("../pipeline/plan.js"),
  ]);
  const cells = plan(await prepareProject(options), options.filters).cells();
  await stdout?.write(Array.from(cells, (cell) => `${cellName(cell)}\n`).join(""));
  return 0;
}

async function scanAndPrint(options: ScanOptions, flags: RawFlags, stdout: DataChannel | undefined): Promise<number> {
  // V8 lets a heap grow fourfold between collections, so a long scan would hold far more memory than it uses.
  setFlagsFromString("--heap-growing-percent=50");
  const { runScan } = await import("../pipeline/run.js");
  const progress = new Progress();
  const result = await runScan({
    ...options,
    onProgress: (event) => progress.update(event),
    onExecution: flags.ndjson ? (execution) => stdout?.write(`${JSON.stringify(execution)}\n`) : undefined,
  }).finally(() => progress.clear());
  if (flags.json) await stdout?.write(reportToJson(result.report));
  printSummary(result);
  return result.report.summary.failed > 0 ? 1 : 0;
}

export async function scanCommand(flags: RawFlags): Promise<number> {
  assertAtMostOne(flags, DATA_FLAGS);
  const stopper = new AbortController();
  const options = { ...toOptions(flags), signal: stopper.signal };
  const printsData = DATA_FLAGS.some((name) => flags[name]);
  if (printsData && !isInnerProcess()) return runInnerProcess();

  let stoppedBy: StopSignal | undefined;
  const stop = (signal: StopSignal): void => {
    stoppedBy ??= signal;
    stopper.abort();
  };
  onStopSignal(stop);
  let strayError: StatecraftError | undefined;
  process.on("uncaughtException", (cause) => {
    const hint = "Check whether the config leaves a timer or a promise behind. If not, please report this.";
    strayError ??= new StatecraftError("INTERNAL_ERROR", `An uncaught error ended the scan: ${messageOf(cause)}`, hint);
    stopper.abort();
  });
  const stdout = printsData ? openDataChannel(stop) : undefined;
  try {
    return await (flags.list
      ? unlessAborted(stopper.signal, printCells(options, stdout))
      : scanAndPrint(options, flags, stdout));
  } catch (error) {
    if (error instanceof StatecraftError && error.code === "RECOVERY_FAILED") throw error;
    if (!stoppedBy) throw strayError ?? error;
    tell(`Stopped by ${stoppedBy}. The last report is unchanged.`);
    return exitCodeFor(stoppedBy);
  } finally {
    stdout?.close();
  }
}
