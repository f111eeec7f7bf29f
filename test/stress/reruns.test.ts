// No sequence of edits, outages, scans and merges ends green while a cell that it reports on last failed, or was never seen.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { built } from "../support/project.js";
import { fc } from "../support/properties.js";
import { simulatedEngine } from "./simulated-engine.js";
import { createWorld } from "./world.js";

const { Engine } = await built("src/engine/engine.js");
const { runOnEngine } = await built("src/pipeline/run.js");
const { runMerge } = await built("src/pipeline/run-merge.js");

const route = fc.constantFrom("list", "tabs");
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ edit: fc.constantFrom("app", "tab", "extra", "outage", "break", "break"), route }),
  },
  { weight: 4, arbitrary: fc.record({ mode: fc.constantFrom("plain", "keep", "failed"), route: fc.option(route) }) },
  { weight: 2, arbitrary: fc.record({ shard: fc.constantFrom(1, 2) }) },
  { weight: 1, arbitrary: fc.constant({ merge: true }) },
);
const nameOf = ({ routeId, stateId }) => `${routeId}/${stateId}`;
const [SCAN, FAILED, MERGE] = [{ mode: "plain" }, { mode: "failed" }, { merge: true }];
const KNOWN_LIES = [
  [{ edit: "outage" }, SCAN, FAILED, { shard: 1 }, { shard: 2 }, MERGE],
  [
    { edit: "break", route: "tabs" },
    SCAN,
    { mode: "keep", route: "list" },
    { edit: "tab" },
    FAILED,
    { edit: "tab" },
    FAILED,
    { edit: "app" },
    FAILED,
  ],
  [{ shard: 1 }, { edit: "tab" }, { shard: 2 }, MERGE],
];

function applyEdit({ state, subjectOf }, { edit, route: routeId }) {
  if (edit === "app") state.app = 1 - state.app;
  if (edit === "tab") state.tab = state.tab === "a" ? "b" : "a";
  if (edit === "extra") state.hasExtra = !state.hasExtra;
  if (edit === "outage") state.isDown = !state.isDown;
  if (edit === "break" && !state.broken.delete(subjectOf(routeId))) state.broken.add(subjectOf(routeId));
}

async function play(engine, steps, counts) {
  const cleanUps: (() => unknown)[] = [];
  const world = await createWorld({ after: (cleanUp) => cleanUps.push(cleanUp) });
  const cwd = world.site.dir;
  /** For each cell of the published report: what it was of when it was last seen, and whether it failed then. */
  let seen = new Map<string, { subject: string; hasFailed: boolean }>();
  const shards = {};

  async function scan({ mode, route: routeId, shard }) {
    const options = { keep: mode === "keep", failed: mode === "failed", filters: { routes: routeId ? [routeId] : [] } };
    const { report } = await runOnEngine(engine, {
      ...options,
      cwd,
      config: world.config(),
      shard: shard && `${shard}/2`,
    });
    const before = seen;
    seen = new Map();
    for (const cell of report.executions) {
      const now = { subject: world.subjectOf(cell.routeId), hasFailed: world.wouldFail(cell.routeId) };
      const sighting = cell.capturedAt ? before.get(nameOf(cell)) : now;
      assert.equal(sighting?.subject, now.subject, `${nameOf(cell)} was never seen as it is now`);
      seen.set(nameOf(cell), sighting!);
      if (cell.capturedAt) counts.carried++;
    }
    const configured = world.config().routes.flatMap(({ id, states }) => states.map((state) => `${id}/${state.id}`));
    const due = configured.filter(
      (name) =>
        (!shard && mode !== "failed" && name.startsWith(routeId ?? "")) ||
        ((options.keep || options.failed) && before.has(name)),
    );
    assert.deepEqual(
      due.filter((name) => !seen.has(name)),
      [],
      "These cells were dropped",
    );
    if (shard) {
      fs.rmSync(world.site.path(`shard-${shard}`), { recursive: true, force: true });
      fs.cpSync(world.site.path(".statecraft"), world.site.path(`shard-${shard}`), { recursive: true });
      shards[shard] = { seen, paths: world.config().routes.map(({ path }) => path) };
    }
    return report;
  }

  async function merge() {
    const { report } = await runMerge(cwd, ["shard-1", "shard-2"], {});
    assert.deepEqual(shards[1].paths, shards[2].paths, "Shards of different configs were merged");
    seen = new Map([...shards[1].seen, ...shards[2].seen]);
    counts.merged++;
    return report;
  }

  try {
    for (const next of steps) {
      if (next.edit) {
        applyEdit(world, next);
        continue;
      }
      const report = await (next.merge ? merge() : scan(next)).catch((error) => {
        // Exit 2, which is no lie.
        if (!["REPORT_NOT_FOUND", "MERGE_REFUSED", "NO_CELLS"].includes(error.code)) throw error;
      });
      if (!report) continue;
      assert.deepEqual(report.skipped ?? [], []);
      assert.deepEqual(
        Object.fromEntries(report.executions.map((cell) => [nameOf(cell), cell.status === "failed"])),
        Object.fromEntries(Array.from(seen, ([name, { hasFailed }]) => [name, hasFailed])),
      );
      counts[report.summary.failed > 0 ? "red" : "green"]++;
    }
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

for (const [name, open, numRuns] of [
  ["a simulated browser", simulatedEngine, 120],
  ["a real browser", () => new Engine(), KNOWN_LIES.length + 1],
] as const) {
  test(`every report tells what was last seen of each of its cells, with ${name}`, async (t) => {
    const engine = open();
    t.after(() => engine.close());
    const counts = { green: 0, red: 0, carried: 0, merged: 0 };
    const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16, size: "max" }), (steps) =>
      play(engine, steps, counts),
    );
    await fc.assert(property, {
      numRuns,
      examples: KNOWN_LIES.map((steps) => [steps]) as any,
      endOnFailure: numRuns < 10,
    });
    t.diagnostic(JSON.stringify(counts));
    assert.ok(
      Object.values(counts).every((count) => count > 0),
      "The sequences missed a kind of outcome",
    );
  });
}
