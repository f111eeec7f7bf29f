import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, project } from "../support/project.js";

const BODY = '{ baseURL: "http://127.0.0.1:1", routes: [{ id, path: "/" }], themes: ["light"] }';
const CELLS = "home/success mobile light\nhome/success desktop light\n";

test("configs load in every format and project type, with TypeScript imports and path aliases", async (t) => {
  const esm = `\uFEFFimport { defineConfig } from "statecraft-ui";\r\nimport { id } from "@/id";\r\nexport default defineConfig(${BODY});\r\n`;
  const cjs = `const { defineConfig } = require("statecraft-ui"); const { id } = require("./src/id.ts"); module.exports = defineConfig(${BODY});`;
  for (const [extension, type, source] of [
    ["ts", "commonjs", esm],
    ["ts", "module", esm],
    ["mts", "commonjs", esm],
    ["cts", "module", esm],
    ["js", "module", esm],
    ["js", "commonjs", cjs],
    ["mjs", "commonjs", esm],
    ["cjs", "module", cjs],
  ]) {
    const site = project(t, {
      "package.json": JSON.stringify({ type }),
      "tsconfig.json": '{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
      "src/id.ts": 'export const id: string = "home";',
      [`statecraft.config.${extension}`]: source,
    });
    const { stdout, stderr } = await site.run(["scan", "--list"]);
    assert.equal(stdout, CELLS, `${extension} in ${type}: ${stderr}`);
    assert.ok(!site.exists(".statecraft"));
  }
});

test("--config takes Windows separators, and settles two matches", async (t) => {
  const source = `const id = "home"; export default ${BODY}`;
  const site = project(t, {
    "statecraft.config.ts": source,
    "statecraft.config.mjs": source,
    "my configs/é.ts": source,
  });
  assertRefused(await site.run(["scan"]), "CONFIG_AMBIGUOUS", /statecraft\.config\.ts, statecraft\.config\.mjs/);
  assert.equal((await site.run(["scan", "--list", "--config", ".\\my configs\\é.ts"])).stdout, CELLS);
  assertRefused(await site.run(["scan", "--config", "nope.ts"]), "CONFIG_NOT_FOUND", /nope\.ts/);
  assertRefused(await project(t).run(["scan"]), "CONFIG_NOT_FOUND", /statecraft init/);
});

test("a config that cannot load gives the cause, the file and the line", async (t) => {
  const scanWith = (source) =>
    project(t, { "statecraft.config.ts": source, "helper.ts": '\n\nthrow new Error("deep");' }).run(["scan"]);
  assertRefused(
    await scanWith("\nexport default { a: ;"),
    "CONFIG_LOAD_FAILED",
    /Unexpected token[^]*statecraft\.config\.ts:2/,
  );
  assertRefused(await scanWith('import "./helper";'), "CONFIG_LOAD_FAILED", /deep.*helper\.ts:3/);
  assertRefused(await scanWith('import "./absent";'), "CONFIG_LOAD_FAILED", /Cannot find module '\.\/absent'/);
  assertRefused(await scanWith("export const config = {};"), "CONFIG_INVALID", /no default export/);
  assertRefused(await scanWith("process.exit(0);"), "CONFIG_LOAD_FAILED", /process\.exit/);
  assertRefused(
    await scanWith(Buffer.from("\uFEFFexport default {}", "utf16le")),
    "CONFIG_LOAD_FAILED",
    /Save it as UTF-8/,
  );
});

test("a bad config reports all its problems at once", async (t) => {
  const result = await project(t)
    .configure({
      baseURL: "localhost:3000",
      viewport: {},
      timeout: 5,
      routes: [{ id: "Orders", path: "//x", states: [{ id: "a", redy: "x" }, { id: "a" }] }, { id: "con" }],
      viewports: { "4k": { width: 0, height: 1 }, "a-b": { width: 1, height: 1 }, a: { width: 1, height: 1 } },
      themes: ["c", "b-c"],
      failOn: { pageError: "yes" },
    })
    .run(["scan"]);
  for (const problem of [
    /baseURL: expected an http or https URL.*found "localhost:3000"/,
    /viewport: unknown key\. Did you mean "viewports"/,
    /timeout: unknown key\. Did you mean "timeouts"/,
    /routes\[0\]\.id: expected an id.*found "Orders"/,
    /routes\[0\]\.path: expected a path on the same origin/,
    /routes\[0\]\.states\[0\]\.redy: unknown key\. Did you mean "ready"/,
    /routes\[0\]\.states\[1\]: expected a unique id/,
    /routes\[1\]\.id: .*Windows/,
    /routes\[1\]\.path: .*required key, found nothing/,
    /viewports\.4k: .*starts with a letter/,
    /viewports\.4k\.width: expected a whole number from 1 to 8192, found 0/,
    /would share a-b-c\.png/,
    /failOn\.pageError: expected boolean, found "yes"/,
  ]) {
    assertRefused(result, "CONFIG_INVALID", problem);
  }
});
