// `scan <url>` on the example, with no config. BENCH_OTHER_BUILD names a built checkout to compare this one with.
import assert from "node:assert/strict";
import path from "node:path";
import { BIN, project } from "../support/project.js";
import { measure, median } from "./measure.js";

export async function measureFirstScan(t, url: string, rounds: number) {
  const other = process.env.BENCH_OTHER_BUILD;
  const builds = {
    Statecraft: [BIN],
    "Statecraft, a load a state": [BIN, "--isolation", "state"],
    ...(other && { [other]: [path.resolve(other, "dist/src/bin.js")] }),
  };
  for (const flags of [[], ["--explore"]]) {
    const runs = Object.entries(builds).map(([name, args]) => ({ name, args, times: [] as number[], cells: 0 }));
    for (let round = 0; round < rounds; round++)
      for (const run of round % 2 ? runs.toReversed() : runs) {
        const [site, [bin, ...more]] = [project(t), run.args];
        const { ms, code, stderr } = await measure([bin, "scan", url, ...flags, ...more], { cwd: site.dir });
        assert.ok(code === 0 || code === 1, stderr);
        run.times.push(ms / 1000);
        run.cells = site.report().summary.executions;
      }
    const rows = runs.map(({ name, times, cells }) => [
      name,
      {
        cells,
        "median s": median(times).toFixed(1),
        spread: `${Math.min(...times).toFixed(1)}–${Math.max(...times).toFixed(1)}`,
        ratio: (median(times) / median(runs[0]!.times)).toFixed(2),
      },
    ]);
    console.log(`\nscan <url> ${flags.join(" ")}`);
    console.table(Object.fromEntries(rows));
  }
}
