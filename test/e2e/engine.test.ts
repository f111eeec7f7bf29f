import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { findBrowser } from "../../src/engine/browser/find-browser.js";
import { never, serve } from "../support/app.js";
import { assertFailed, assertPassed, built, casesProject, POSIX_ONLY, until } from "../support/project.js";

const { Engine } = await built("src/engine/engine.js");
const { runOnEngine } = await built("src/pipeline/run.js");

function openEngine(t) {
  const engine = new Engine();
  t.after(() => engine.close());
  return engine;
}

test("two runs on one engine start one browser and one server, and sign in once", POSIX_ONLY, async (t) => {
  const engine = openEngine(t);
  const { url, port, stop } = await serve(t);
  stop();
  const config = {
    browser: { executablePath: "./browser.sh" },
    webServer: { command: "node server.mjs" },
    auth: { setup: "./login.mts" },
  };
  const site = casesProject(t, url, { home: { hooks: "assert() {}" } }, config);
  const note = (what) => `fs.appendFileSync(${JSON.stringify(site.path("starts"))}, "${what}\\n")`;
  site.write({
    "browser.sh": `#!/bin/sh\necho browser >> "${site.path("starts")}"\nexec "${await findBrowser({ headed: false })}" "$@"`,
    "server.mjs": `import fs from "node:fs"; import http from "node:http"; ${note("server")};
      http.createServer((_, response) => response.end("<h1>Hello</h1>")).listen(${port}, "127.0.0.1");`,
    "login.mts": `import fs from "node:fs"; export default ({ context }) => { ${note("login")};
      return context.addCookies([{ name: "id", value: "1", url: "${url}" }]); };`,
  });
  fs.chmodSync(site.path("browser.sh"), 0o755);

  assertPassed(...(await runOnEngine(engine, { cwd: site.dir })).report.executions);
  site.write({ "home.mts": 'export default { assert() { throw new Error("Edited"); } };' });
  assertFailed((await runOnEngine(engine, { cwd: site.dir })).report.executions[0], "ASSERTION_FAILED", /Edited/);
  assert.deepEqual(site.read("starts").trim().split("\n").toSorted(), ["browser", "login", "server"]);
  await engine.close();
  await assert.rejects(fetch(url));
});

test("an engine serves another run after one that was stopped, and after one that could not start", async (t) => {
  const engine = openEngine(t);
  const pages = { "/home": never as any };
  const app = await serve(t, pages);
  const site = casesProject(t, app.url, { home: {} });
  const stopper = new AbortController();
  const stopped = runOnEngine(engine, { cwd: site.dir, signal: stopper.signal });
  await until(() => app.requests.includes("/home"));
  stopper.abort();
  await assert.rejects(stopped);
  assert.deepEqual(site.list(".statecraft"), [".gitignore"]);

  pages["/home"] = "<h1>Hello</h1>";
  const broken = casesProject(t, app.url, { home: {} }, { browser: { executablePath: "./missing" } });
  await assert.rejects(runOnEngine(engine, { cwd: broken.dir }), { code: "BROWSER_NOT_FOUND" });
  assertPassed(...(await runOnEngine(engine, { cwd: site.dir })).report.executions);
});
