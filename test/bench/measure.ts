// Linux only: it reads /proc.
import { readFileSync } from "node:fs";
import pidtree from "pidtree";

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
