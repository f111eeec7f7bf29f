import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeVariables } from "../../src/shared/processes.js";
import { assertRefused, project } from "../support/project.js";

test("on Windows, a server's variable replaces the inherited one in any letter case", () => {
  const layers = [{ PATH: "inherited" }, { Path: "own" }];
  assert.deepEqual(mergeVariables(layers, "win32"), { Path: "own" });
  assert.deepEqual(mergeVariables(layers, "linux"), { PATH: "inherited", Path: "own" });
});

test("two outputs may not differ by letter case alone", async (t) => {
  const site = project(t).configure({ baseURL: "http://127.0.0.1:1", routes: [{ id: "home", path: "/" }] });
  assertRefused(await site.run(["scan", "--junit", "out.txt", "--markdown", "OUT.txt"]), "USAGE", /another output/);
});
