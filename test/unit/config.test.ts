import { test } from "node:test";
import { loadConfig } from "../../src/config/load-config.js";
import { parseConfig } from "../../src/config/schema/config.js";
import { project } from "../support/project.js";
import { assertThrown } from "../support/scans.js";

test("a config that cannot load gives the cause, the file and the line", async (t) => {
  const loadWith = (source) =>
    loadConfig(
      project(t, { "statecraft.config.ts": source, "helper.ts": '\n\nthrow new Error("deep");' }).dir,
      undefined,
    );
  await assertThrown(
    () => loadWith("\nexport default { a: ;"),
    "CONFIG_LOAD_FAILED",
    /Unexpected token[^]*statecraft\.config\.ts:2/,
  );
  await assertThrown(() => loadWith('import "./helper";'), "CONFIG_LOAD_FAILED", /deep.*helper\.ts:3/);
  await assertThrown(() => loadWith('import "./absent";'), "CONFIG_LOAD_FAILED", /Cannot find module '\.\/absent'/);
  await assertThrown(() => loadWith("export const config = {};"), "CONFIG_INVALID", /no default export/);
  await assertThrown(
    () => loadWith(Buffer.from("\uFEFFexport default {}", "utf16le")),
    "CONFIG_LOAD_FAILED",
    /Save it as UTF-8/,
  );
});

test("a bad config reports all its problems at once", async () => {
  const config = {
    baseURL: "localhost:3000",
    viewport: {},
    timeout: 5,
    routes: [{ id: "Orders", path: "//x", states: [{ id: "a", redy: "x" }, { id: "a" }] }, { id: "con" }],
    viewports: { "4k": { width: 0, height: 1 }, "a-b": { width: 1, height: 1 }, a: { width: 1, height: 1 } },
    themes: ["c", "b-c"],
    failOn: { pageError: "yes" },
  };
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
    await assertThrown(() => parseConfig(config, "config"), "CONFIG_INVALID", problem);
  }
});
