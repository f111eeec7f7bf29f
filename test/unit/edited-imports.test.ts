import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { project, ROOT } from "../support/project.js";

const LOADER = pathToFileURL(path.join(ROOT, "dist/src/config/load-module.js")).href;

// In a process of its own, since the test runner's loader would take part.
test("a module that is loaded again sees the edits to all that it imports", (t) => {
  const site = project(t, {
    "entry.mts": `import a from "./a.mts"; import b from "./b.json"; import c from "./c.cjs"; import d from "./between.mjs";
      export default [a, b.n, c.n ?? c.default.n, d].join();`,
    "between.mjs": 'export { default } from "./d é.mjs";',
    "run.mjs": `import { writeFileSync as write } from "node:fs"; import { resolve } from "node:path";
      const { loadDefaultExport } = await import("${LOADER}");
      for (const n of [1, 2, "(", 3]) {
        write("a.mts", "export default " + n);
        write("b.json", '{ "n": ' + n + " }");
        write("c.cjs", "exports.n = " + n);
        write("d é.mjs", "export default " + n);
        console.log(await loadDefaultExport(resolve("entry.mts")).catch(() => "broken"));
      }`,
  });
  const printed = execFileSync(process.execPath, ["run.mjs"], { cwd: site.dir, encoding: "utf8" });
  assert.deepEqual(printed.trim().split(/\r?\n/), ["1,1,1,1", "2,2,2,2", "broken", "3,3,3,3"]);
});
