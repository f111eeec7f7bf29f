// Runs each tool on a workload, and checks its pictures.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { findBrowser } from "../../src/engine/browser/find-browser.js";
import { STABLE_PICTURES } from "../../src/engine/browser/launch.js";
import { artifactPath } from "../../src/report/artifacts.js";
import { difference } from "../../workers/visual/diff.js";
import { BIN, project, ROOT } from "../support/project.js";
import { measure } from "./measure.js";
import { cellsOf } from "./workloads.js";

const PEERS = path.join(ROOT, "test/bench/peers");
const executablePath = await findBrowser({ headed: false });

export function toolsFor(t, config) {
  const site = project(t).configure({ ...config, viewports: undefined, themes: undefined });
  const cells = cellsOf(config.routes);
  const job = { baseURL: config.baseURL, executablePath, args: STABLE_PICTURES, folder: site.dir, cells };
  site.write({ "job.json": JSON.stringify(job) });
  let expected: Buffer[] | undefined;

  /** The first run sets the pictures: 60 different ones, each after its state's selector. Every later run must match them. */
  function check(fileOf) {
    const pictures: Buffer[] = cells.map((cell) => fs.readFileSync(site.path(fileOf(cell))));
    expected ??= pictures;
    assert.equal(new Set(pictures.map((picture) => picture.toString("base64"))).size, 60);
    for (const [index, picture] of pictures.entries()) {
      if (picture.equals(expected[index]!)) continue;
      assert.equal(
        difference(PNG.sync.read(expected[index]!), PNG.sync.read(picture), {}).changedPixels,
        0,
        cells[index].label,
      );
    }
    for (const folder of ["pictures", ".statecraft"]) fs.rmSync(site.path(folder), { recursive: true, force: true });
  }

  const run = (args, workers, watchesMemory, env = {}) =>
    measure(
      args,
      { cwd: PEERS, env: { BENCH_JOB: site.path("job.json"), BENCH_WORKERS: String(workers), ...env } },
      watchesMemory,
    );
  const peer =
    (args) =>
    async (workers, watchesMemory = false) => {
      const result = await run(args(workers), workers, watchesMemory);
      assert.equal(result.code, 0, result.stdout + result.stderr);
      check((cell) => `pictures/${cell.label}.png`);
      return result;
    };

  return {
    Statecraft: async (workers, watchesMemory = false, nodeFlags: string[] = []) => {
      const result = await measure(
        [...nodeFlags, BIN, "scan", "--workers", String(workers)],
        { cwd: site.dir },
        watchesMemory,
      );
      assert.ok(site.report().summary.failed <= 4, result.stderr);
      check(artifactPath);
      return result;
    },
    "Playwright Test": peer((workers) => ["node_modules/@playwright/test/cli.js", "test", `--workers=${workers}`]),
    BackstopJS: peer(() => ["node_modules/backstopjs/cli/index.js", "reference", "--config=backstop.config.cjs"]),
    "bare loop": peer(() => ["../bare.mjs"]),
    blankPages: (count, workers) =>
      run(["../bare.mjs"], workers, false, { BENCH_BLANK: "1", BENCH_CELLS: String(count) }),
  };
}
