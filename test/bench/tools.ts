// Runs each tool on a workload, and checks its pictures.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { findBrowser } from "../../src/engine/browser/find-browser.js";
import { STABLE_PICTURES } from "../../src/engine/browser/launch.js";
import { artifactPath } from "../../src/report/artifacts.js";
import { difference } from "../../workers/visual/diff.js";
import { captured } from "../support/changed.js";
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
    fs.rmSync(site.path("pictures"), { recursive: true, force: true });
  }

  const run = (args, workers, watchesMemory, env = {}) =>
    measure(
      args,
      { cwd: PEERS, env: { BENCH_JOB: site.path("job.json"), BENCH_WORKERS: String(workers), ...env } },
      watchesMemory,
    );
  const peer =
    (args, env = {}) =>
    async (workers, watchesMemory = false) => {
      const result = await run(args(workers), workers, watchesMemory, env);
      assert.equal(result.code, 0, result.stdout + result.stderr);
      check((cell) => `pictures/${cell.label}.png`);
      return result;
    };

  const own =
    (...flags: string[]) =>
    async (workers, watchesMemory = false, nodeFlags: string[] = []) => {
      const args = [...nodeFlags, BIN, "scan", "--workers", String(workers), ...flags];
      const result = await measure(args, { cwd: site.dir }, watchesMemory);
      assert.ok(site.report().summary.failed <= 4, result.stderr);
      if (flags.includes("--changed")) assert.deepEqual(captured({ report: site.report() }), [], result.stderr);
      check(artifactPath);
      return result;
    };
  const playwrightTest = (workers) => ["node_modules/@playwright/test/cli.js", "test", `--workers=${workers}`];

  return {
    Statecraft: own(),
    "Statecraft, a load a state": own("--isolation", "state"),
    "Statecraft, nothing changed": own("--changed"),
    "Playwright Test": peer(playwrightTest),
    "Playwright Test, a load a state": peer(playwrightTest, { BENCH_SPEC: "shared.spec.mjs" }),
    BackstopJS: peer(() => ["node_modules/backstopjs/cli/index.js", "reference", "--config=backstop.config.cjs"]),
    "bare loop": peer(() => ["../bare.mjs"]),
    blankPages: (count, workers) =>
      run(["../bare.mjs"], workers, false, { BENCH_BLANK: "1", BENCH_CELLS: String(count) }),
  };
}
