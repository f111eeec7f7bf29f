// Linux only: it reads /proc.
import { readFileSync } from "node:fs";
import pidtree from "pidtree";
import { start } from "../support/project.js";

function proportionalMemory(pid) {
  try {
    return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** Samples a process tree's memory in MiB. Pages that processes share count once. */
export function watchMemory(pid, everyMs = 500) {
  let peak = 0;
  const sample = async () => {
    const pids = await pidtree(pid, { root: true }).catch(() => []);
    peak = Math.max(
      peak,
      pids.map(proportionalMemory).reduce((sum, size) => sum + size, 0),
    );
  };
  const timer = setInterval(() => void sample(), everyMs);
  return () => {
    clearInterval(timer);
    return Math.round(peak);
  };
}

/** Of the whole machine, since a browser's processes are not all waited for. It includes the app's server. */
function busyMs() {
  const [user, nice, system] = readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1, 4).map(Number);
  return (user! + nice! + system!) * 10;
}

/** Runs Node with these arguments, and times the whole process. */
export async function measure(args, options, watchesMemory = false) {
  const [startedAt, busyBefore] = [performance.now(), busyMs()];
  const { child, done } = start(process.execPath, args, options);
  const peakMemory = watchesMemory ? watchMemory(child.pid) : undefined;
  let firstCellMs: number | undefined;
  child.stderr.on("data", (text) => text.includes("[1/") && (firstCellMs ??= performance.now() - startedAt));
  const result = await done;
  return {
    ...result,
    ms: performance.now() - startedAt,
    cpuMs: busyMs() - busyBefore,
    firstCellMs,
    memory: peakMemory?.(),
  };
}

/** Stands in for a test's context, so that the benchmarks can use the tests' helpers. */
export function cleanUps() {
  const steps: (() => unknown)[] = [];
  return {
    after: (step) => steps.push(step),
    async run() {
      for (const step of steps.toReversed()) await step();
    },
  };
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}
