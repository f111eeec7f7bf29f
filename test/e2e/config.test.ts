import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { assertPassed, assertRefused, casesProject, project } from "../support/project.js";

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

test("a config that is wrong, or ends the process, is refused with no stack", async (t) => {
  const scanWith = (source) => project(t, { "statecraft.config.ts": source }).run(["scan"]);
  assertRefused(await scanWith("process.exit(0);"), "CONFIG_LOAD_FAILED", /process\.exit/);
  assertRefused(await scanWith('\n\nthrow new Error("deep");'), "CONFIG_LOAD_FAILED", /deep.*config\.ts:3/);
  assertRefused(await scanWith("export default { timeout: 5 };"), "CONFIG_INVALID", /timeout: unknown key/);
});

test("variables that the config loads reach the login and the scenarios", async (t) => {
  const app = await serve(t);
  const site = casesProject(
    t,
    app.url,
    { a: { hooks: 'assert() { assert.equal(process.env.FROM_FILE + process.env.FROM_CODE, "éb"); }' } },
    { auth: { setup: "login.mts" } },
  );
  site.write({
    ".env": "FROM_FILE=é",
    "statecraft.config.mts": `process.loadEnvFile(); process.env.FROM_CODE = "b"; ${site.read("statecraft.config.mts")}`,
    "login.mts": `export default ({ context }) => context.addCookies([{ name: "a", value: process.env.FROM_CODE, url: "${app.url}" }]);`,
  });
  assertPassed((await site.scan()).cells.a);
});
