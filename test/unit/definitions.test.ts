import assert from "node:assert/strict";
import { test } from "node:test";
import { parseConfig } from "../../src/config/schema/config.js";
import { plan } from "../../src/pipeline/plan/plan.js";
import { ONE_CELL, project } from "../support/project.js";

const FILES = {
  "scenario.mts": 'import "./helper.js";\nimport "@/aliased";\nexport default {};\n',
  "helper.ts": "export {};\n",
  "lib/aliased.ts": "export {};\n",
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
  "mock.json": "[]",
  "auth.json": "{}",
};

/** The digests by which a later scan, and another shard, tell whether a cell is the same. */
function digestsOf(t, { files = {}, state = {}, path = "/?tab=a", ...more }: any = {}) {
  const site = project(t, { ...FILES, ...files });
  const states = [{ id: "a", setup: "scenario.mts", mocks: [{ url: "/a", file: "mock.json" }], ...state }];
  const input = {
    ...ONE_CELL,
    baseURL: "http://127.0.0.1:1",
    auth: { storageState: "auth.json" },
    routes: [{ id: "a", path, states }],
    ...more,
  };
  const planned = plan({ config: parseConfig(input, "config"), configFolder: site.dir, shard: { index: 1, total: 1 } });
  return [[...planned.cells()][0]!.digest, planned.matrix![0]!.digest];
}

function differences(t, change, base = {}) {
  const before = digestsOf(t, base);
  return digestsOf(t, change).map((digest, index) => digest !== before[index]);
}

test("whatever defines a cell makes it another cell, to a rerun and to a merge", (t) => {
  for (const change of [
    { path: "/?tab=b" },
    { files: { "helper.ts": "export const a = 1;" } },
    { files: { "lib/aliased.ts": "export const a = 1;" } },
    { files: { "mock.json": "[1]" } },
    { state: { ready: "h1" } },
    { state: { derive: "empty" } },
    { state: { auth: false } },
    { mocks: [{ url: "/b", json: 1 }] },
    { context: { locale: "de" } },
    { freeze: { random: true } },
    { checks: { a11y: "fail" } },
    { themes: [{ id: "light", class: "a" }] },
    { failOn: { consoleError: true } },
  ]) {
    assert.deepEqual(differences(t, change), [true, true], JSON.stringify(change));
  }
  assert.deepEqual(differences(t, { ignore: [/a/] }, { ignore: [/b/] }), [true, true]);
  assert.deepEqual(differences(t, { mocks: [{ url: "/b", json: 1 }] }, { mocks: [{ url: "/b", json: 2 }] }), [
    true,
    true,
  ]);
});

test("shards may differ in port, login and time, and a rerun may not", (t) => {
  const stamped = (time) => ({ mocks: [{ url: "/b", json: { time } }] });
  assert.deepEqual(differences(t, { baseURL: "http://127.0.0.1:2" }), [true, false]);
  assert.deepEqual(differences(t, { files: { "auth.json": '{ "cookies": [] }' } }), [true, false]);
  assert.deepEqual(differences(t, stamped("2026-01-15T09:00:00Z"), stamped("2026-01-15T09:00:07Z")), [true, false]);
});

test("another folder, line ending or number of workers is no change", (t) => {
  assert.deepEqual(differences(t, { workers: 3, files: { "helper.ts": "\uFEFFexport {};\r\n" } }), [false, false]);
});
