import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptsConnections } from "../../src/shared/connections.js";
import { serve } from "../support/app.js";
import { assertPassed, assertRefused, casesProject, POSIX_ONLY, until } from "../support/project.js";

// The server is a grandchild that ignores SIGTERM, and leaves the first request for /cold unanswered.
const FILES = {
  "app/start.cjs": 'require("node:child_process").spawn(process.execPath, ["server.cjs"], { stdio: "inherit" });',
  "app/server.cjs": `process.on("SIGTERM", () => {}); let colds = 0;
    require("node:http").createServer((request, response) => {
      if (request.url === "/cold" && ++colds === 1) return;
      response.writeHead(200, { "content-type": "text/html" }).end("<h1>Hello</h1>");
    }).listen(process.env.PORT, "127.0.0.1");`,
};

async function projectWithServer(t, cases, config = {}) {
  const { url, port, stop } = await serve(t);
  stop();
  const webServer = { command: "node start.cjs", cwd: "app", env: { PORT: String(port) } };
  return { url, site: casesProject(t, url, cases, { webServer, ...config }).write(FILES) };
}

test("the server is started, its cold compile fails no cell, and its tree is ended", async (t) => {
  const { url, site } = await projectWithServer(t, { cold: {} }, { timeouts: { navigation: 5000 } });
  const { cells } = await site.scan();
  assertPassed(cells.cold);
  assert.equal(cells.cold.flaky, true);
  assert.equal(await acceptsConnections(url), false);
});

for (const signal of ["SIGINT", "SIGKILL"] as const) {
  test(`${signal} ends the server too`, POSIX_ONLY, async (t) => {
    const { url, site } = await projectWithServer(t, {
      home: { hooks: 'async assert() { fs.writeFileSync("up", ""); await new Promise(() => {}); }' },
    });
    const { child, done } = site.start(["scan"]);
    await until(() => site.exists("up"));
    child.kill(signal);
    await done;
    await until(async () => !(await acceptsConnections(url)));
  });
}

test("a running server is reused, and one that fails shows its output", async (t) => {
  const app = await serve(t);
  const withServer = (webServer) =>
    casesProject(t, app.url, { home: {} }, { webServer }).write({
      "crash.cjs": 'console.error("port is taken"); process.exitCode = 3;',
      "idle.cjs": 'console.log("compiling"); setInterval(() => {}, 1000);',
    });
  assertPassed((await withServer({ command: "node crash.cjs" }).scan()).cells.home);
  assertRefused(
    await withServer({ command: "node crash.cjs", reuseExistingServer: false }).run(["scan"]),
    "WEB_SERVER_FAILED",
    /already listens/,
  );
  app.stop();
  assertRefused(
    await withServer({ command: "node crash.cjs" }).run(["scan"]),
    "WEB_SERVER_FAILED",
    /code 3[^]*port is taken/,
  );
  assertRefused(
    await withServer({ command: "node idle.cjs", timeout: 4000 }).run(["scan"]),
    "WEB_SERVER_FAILED",
    /did not answer[^]*compiling/,
  );
});

test("wait and a graceful shutdown with no time limit mean what they do in Playwright", POSIX_ONLY, async (t) => {
  const { url, port, stop } = await serve(t);
  stop();
  const webServer = { command: "node server.cjs", wait: "WAIT", gracefulShutdown: { signal: "SIGTERM", timeout: 0 } };
  const hooks =
    'async assert({ page }) { assert.equal(await page.innerText("body") + process.env.BUILD_ID, "Ready7"); }';
  const site = casesProject(t, url, { home: { hooks } }, { webServer });
  site.write({
    "statecraft.config.mts": site
      .read("statecraft.config.mts")
      .replace('"WAIT"', "{ stdout: /Built (?<build_id>\\d+)/ }"),
    "server.cjs": `let text = "Building"; setTimeout(() => { text = "Ready"; console.log("\\x1b[32mBuilt\\x1b[0m 7"); }, 3000);
      require("node:http").createServer((_, response) => response.end(text)).listen(${port}, "127.0.0.1");
      process.on("SIGTERM", () => setTimeout(() => { require("node:fs").writeFileSync("saved", ""); process.exit(); }, 700));`,
  });
  assertPassed((await site.scan()).cells.home);
  assert.ok(site.exists("saved"));
});
