// Preloaded into a scan. Prints the mean time that a cell spends in each step.
import { subscribe } from "node:diagnostics_channel";
import { isMainThread } from "node:worker_threads";

const latest = new Map();
const totals = {};

subscribe("statecraft:step", ({ id, step }) => {
  const before = latest.get(id);
  if (before) totals[before.step] = (totals[before.step] ?? 0) + performance.now() - before.at;
  latest.set(id, { step, at: performance.now() });
});

if (isMainThread) {
  process.on("exit", () => {
    const means = Object.entries(totals).map(([step, ms]) => `${step} ${Math.round(ms / latest.size)}`);
    if (latest.size > 0) console.log(means.join(", "));
  });
}
