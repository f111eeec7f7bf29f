import assert from "node:assert/strict";
import { findMockFile } from "../../src/config/mock-files.js";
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

const LEAST = { baseURL: "http://127.0.0.1:1", routes: [{ id: "a", path: "/" }] };
const loadFrom = (t, source) => loadConfig(project(t, { "statecraft.config.ts": source }).dir, undefined);

test("a config may export a function, also an async one", async (t) => {
  const body = JSON.stringify(LEAST);
  for (const source of [`export default () => (${body})`, `module.exports = async () => (${body})`])
    assert.equal((await loadFrom(t, source)).config.baseURL, LEAST.baseURL);
  await assertThrown(
    () => loadFrom(t, 'export default async () => {\nthrow new Error("deep") }'),
    "CONFIG_LOAD_FAILED",
    /deep.*config\.ts:2/,
  );
  await assertThrown(() => loadFrom(t, "export default () => {}"), "CONFIG_LOAD_FAILED", /returned nothing/);
});

test("a config that is not UTF-8 is refused by name", async (t) => {
  const latin1 = Buffer.from(`export default ${JSON.stringify({ ...LEAST, mask: ["text=Café"] })}`, "latin1");
  await assertThrown(() => loadFrom(t, latin1), "CONFIG_LOAD_FAILED", /statecraft\.config\.ts: .*not UTF-8/);
});

test("a key at the wrong level says where it belongs", async () => {
  const routes = [{ id: "a", path: "/", ready: "h1", states: [{ id: "b", path: "/b" }] }];
  for (const problem of [/states\[0\]\.path: .*belongs on the route/, /routes\[0\]\.ready: .*belongs on a state/])
    await assertThrown(() => parseConfig({ ...LEAST, routes }, "config"), "CONFIG_INVALID", problem);
});

test("an error in a config repeats no password", async (t) => {
  for (const wrong of [
    { baseURL: "http://me:Zq9/pw@host/?a=1" },
    { baseURL: "me:Zq9@host" },
    { baseURL: `http://me:Zq9${"x".repeat(200)}@host?` },
    { baseURL: "http://host?token=Zq9" },
    { mocks: [{ url: "/a", headers: { "x-key": "Zq9\n" } }] },
    { webServer: { command: "a", env: { PIN: 90_909 } } },
    { context: "Zq9" },
  ]) {
    await assertThrown(() => parseConfig({ ...LEAST, ...wrong }, "config"), "CONFIG_INVALID", /^(?![^]*(Zq9|90909))/);
  }
  await assertThrown(
    () => loadFrom(t, 'throw new Error("postgres://me:Zq9@db")'),
    "CONFIG_LOAD_FAILED",
    /^(?![^]*Zq9)/,
  );
});

test("a mock's JSON file that does not parse is named, with the place", async (t) => {
  const site = project(t, {
    "a.json": '\uFEFF{\r\n  "a": 1,\r\n  "b": Zq9\r\n}',
    "b.json": Buffer.from('"é"', "latin1"),
    "c.txt": "{",
  });
  const find = (file) => () => findMockFile("The mock", site.dir, file);
  await assertThrown(
    find("a.json"),
    "CONFIG_INVALID",
    /a\.json is not valid JSON at line 3, column 8: invalid symbol\.$/,
  );
  await assertThrown(find("b.json"), "CONFIG_INVALID", /b\.json is not UTF-8/);
  assert.equal(find("c.txt")(), site.path("c.txt"));
});
