// Statecraft against Playwright Test and BackstopJS. Arguments: the rounds, then the workloads to run.
import { availableParallelism } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startExample } from "../../scripts/example-server.js";
import { ROOT } from "../support/project.js";
import { measureEdits } from "./edits.js";
import { measureFirstScan } from "./first-scan.js";
import { cleanUps, median } from "./measure.js";
import { toolsFor } from "./tools.js";
import { exampleRoutes, lightApp } from "./workloads.js";

const [rounds = "3", ...wanted] = process.argv.slice(2);
const cores = Math.min(availableParallelism(), 8);
const t = cleanUps();
const app = await startExample();
t.after(() => app.stop());
const light = await lightApp(t);
const workloads = {
  declared: { baseURL: app.url, routes: await exampleRoutes("statecraft.declared.config.mts") },
  scenarios: { baseURL: app.url, routes: await exampleRoutes("statecraft.config.mts") },
  light,
};
const seconds = (ms) => (ms / 1000).toFixed(1);
const medianOf = (runs, figure) => median(runs.map((run) => run[figure]));

/** Found on the first workload that a peer runs. Statecraft keeps its default. */
const bestWorkers = { Statecraft: cores, "bare loop": cores };

async function findBestWorkers(name, run, counts) {
  const times: number[] = [];
  for (const count of counts) times.push((await run(count)).ms);
  console.log(
    `${name}, by workers: ${counts.map((count, index) => `${count}: ${seconds(times[index])} s`).join(", ")}`,
  );
  bestWorkers[name] ??= counts[times.indexOf(Math.min(...times))];
}

async function compare(workload, config) {
  const tools = toolsFor(t, config);
  // The other tools run no scenario.
  const names =
    workload === "scenarios"
      ? ["Statecraft", "Playwright Test"].flatMap((name) => [name, `${name}, a load a state`])
      : Object.keys(tools).filter((name) => name !== "blankPages");
  const runs = Object.fromEntries(names.map((name) => [name, [] as any[]]));
  const memory = {};
  console.log(`\n${workload}`);
  // Sampling memory takes CPU time, so it has a round of its own, which also warms the caches.
  for (const name of names) {
    bestWorkers[name] ??= bestWorkers[name.replace(/,.*/, "")];
    if (!bestWorkers[name]) await findBestWorkers(name, tools[name], [cores, Math.ceil(cores * 1.5), cores * 2]);
    memory[name] = (await tools[name](bestWorkers[name], true)).memory;
  }
  for (let round = 0; round < Number(rounds); round++) {
    for (const name of round % 2 ? names.toReversed() : names) runs[name]!.push(await tools[name](bestWorkers[name]));
  }
  const rows = names.map((name) => {
    const times = runs[name]!.map((run) => run.ms);
    const row = {
      workers: bestWorkers[name],
      "median s": seconds(median(times)),
      spread: `${seconds(Math.min(...times))}–${seconds(Math.max(...times))}`,
      ratio: (median(times) / medianOf(runs.Statecraft, "ms")).toFixed(2),
      "CPU s": seconds(medianOf(runs[name], "cpuMs")),
      "peak MiB": memory[name],
    };
    return [name, row];
  });
  console.table(Object.fromEntries(rows));
  const steps = await tools.Statecraft(cores, false, [
    "--import",
    pathToFileURL(path.join(ROOT, "test/bench/steps.mjs")).href,
  ]);
  console.log(`A cell's time, in ms: ${steps.stdout.trim()}`);
  if (workload === "declared") await findBestWorkers("Statecraft", tools.Statecraft, [1, 2, 4]);
  if (workload === "light") await measureFloor(tools);
}

async function measureFloor(tools) {
  const runs = { floor: [] as any[], launch: [] as any[], scan: [] as any[] };
  for (let round = 0; round < Number(rounds); round++) {
    runs.floor.push(await tools.blankPages(60, cores));
    runs.launch.push(await tools.blankPages(1, 1));
    runs.scan.push(await tools.Statecraft(cores));
  }
  const [first, launch] = [medianOf(runs.scan, "firstCellMs"), medianOf(runs.launch, "firstCellMs")];
  console.log(`Floor, 60 blank pages: ${seconds(medianOf(runs.floor, "ms"))} s`);
  console.log(
    `Start to first cell: ${Math.round(first)} ms. A bare launch with one page: ${Math.round(launch)} ms. Ratio ${(first / launch).toFixed(2)}`,
  );
}

for (const [workload, config] of Object.entries(workloads)) {
  if (wanted.length === 0 || wanted.includes(workload)) await compare(workload, config);
}
if (wanted.length === 0 || wanted.includes("url")) await measureFirstScan(t, `${app.url}/dashboard`, Number(rounds));
if (wanted.length === 0 || wanted.includes("edits")) await measureEdits(t, Number(rounds));
await t.run();
