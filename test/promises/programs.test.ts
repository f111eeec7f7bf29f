// A program written against a release keeps working in every later one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { loadConfig } from "../../src/config/load-config.js";
import { project, ROOT, start } from "../support/project.js";

const PROGRAM = "test/promises/samples/released-program.mts";
const FILTERS = "route state viewport theme";
const OUTPUTS = "json ndjson junit markdown open";
const RELEASED_FLAGS = {
  init: "max-routes storage-state",
  scan: `${FILTERS} ${OUTPUTS} max-routes config base-url failed trace workers storage-state shard connect strict headed list`,
  approve: `${FILTERS} config prune`,
  merge: OUTPUTS,
  open: "help",
  install: "help",
};

async function typeCheck(t, source) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: "nodenext",
    paths: { "statecraft-ui": [path.join(ROOT, "dist/src/index.d.ts")] },
  };
  const site = project(t, { "program.mts": source, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  const { code, stdout } = await start(
    process.execPath,
    [path.join(ROOT, "node_modules/typescript/bin/tsc"), "-p", site.dir],
    {},
  ).done;
  assert.equal(code, 0, stdout);
}

test("a program that uses all of the first release still compiles, and its config is valid", async (t) => {
  await typeCheck(t, fs.readFileSync(path.join(ROOT, PROGRAM), "utf8"));
  assert.equal((await loadConfig(ROOT, PROGRAM)).config.routes.length, 2);
});

test("a route, a state and a mock each have a type", (t) =>
  typeCheck(
    t,
    `import type { StatecraftMock, StatecraftRoute, StatecraftState } from "statecraft-ui";
    const mock: StatecraftMock = { url: "/api", status: 500 };
    const state: StatecraftState = { id: "error", mocks: [mock] };
    export const route: StatecraftRoute = { id: "home", path: "/", states: [state] };
    // @ts-expect-error
    export const wrong: StatecraftState = { id: "error", redy: "h1" };`,
  ));

test("every released command still has its flags", async (t) => {
  for (const [command, flags] of Object.entries(RELEASED_FLAGS)) {
    const { stdout } = await project(t).run([command, "--help"]);
    assert.match(stdout, new RegExp(`Usage:\\s+\\$ statecraft ${command}`));
    for (const flag of flags.split(" ")) assert.match(stdout, new RegExp(`--${flag} `), command);
  }
});
