import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { actionRunner } from "../support/action-runner.js";
import { serve } from "../support/app.js";
import { commandsIn, COMMIT, gitHubApi, job, pullRequest, TOKEN } from "../support/github.js";
import { casesProject, ONE_CELL, POSIX_ONLY, project } from "../support/project.js";

const HOSTILE = "Oops, 100%0A\n\u00a0::set-env name=A::b\n##[group]x </pre><img src=x> @team [a](b)";
const SOURCE = `// The cart.\n\nthrow new Error(${JSON.stringify(HOSTILE)});\n`;
const SCRIPT = transformSync(SOURCE, { sourcemap: "inline", sourcefile: "src/cart.js" }).code;

async function shop(t) {
  const state = { isBroken: true };
  const app = await serve(t, {
    "/": '<h1>Cart</h1><script src="/cart.js"></script>',
    "/cart.js": (_, response) =>
      response.setHeader("content-type", "text/javascript").end(state.isBroken ? SCRIPT : ""),
  });
  const config = { ...ONE_CELL, baseURL: app.url, routes: [{ id: "cart", path: "/", states: [{ id: "success" }] }] };
  const workspace = project(t, {
    "package.json": "{}",
    "apps/web/src/cart.js": SOURCE,
    "apps/web/statecraft.config.mts": `import fs from "node:fs";
      fs.writeFileSync("seen.json", JSON.stringify({ env: process.env, args: process.argv }));
      export default ${JSON.stringify(config)};`,
  });
  const api = await gitHubApi(t);
  return { state, app, workspace, api, runner: actionRunner(t, api, workspace) };
}

const WEB = { "working-directory": "apps/web" };

test("the action follows a pull request from red to green to a scan that cannot run", POSIX_ONLY, async (t) => {
  const { state, app, workspace, api, runner } = await shop(t);
  const inputs = { ...WEB, name: "web", args: `--fail-on-new --changed --hide '[title="$(touch ran) $HOME *"]'` };

  const red = await runner.run(inputs);
  assert.deepEqual([red.failed, red.outputs["exit-code"]], [true, "1"], red.log);
  assert.match(red.log, /Asked for the browser/);
  assert.deepEqual(
    red.commands.map(({ command, file, line }) => [command, file, line]),
    [["error", "apps/web/src/cart.js", "3"]],
  );
  assert.match(red.commands[0]!.message!, /Oops, 100%0A\n/);
  assert.match(red.summary, /^## Statecraft `web`: ✕ 1 of 1 cell failed\n\n\*\*The gate failed/);
  assert.ok(red.summary.includes(`(<${red.outputs["report-url"]}>)`) && red.summary.includes(COMMIT));
  assert.doesNotMatch(red.summary, /<img|@team|\[a\]\(/);
  assert.ok(api.comments[0]!.body.endsWith(red.summary.slice(0, -1)));
  assert.match(runner.artifacts[0]!.content, /^<!doctype html>/i);
  assert.equal(runner.caches.length, 1);

  const seen = workspace.read("apps/web/seen.json");
  assert.equal(JSON.parse(seen).args.at(-1), '[title="$(touch ran) $HOME *"]');
  assert.ok(!workspace.exists("apps/web/ran") && !seen.includes(TOKEN) && !red.log.includes(TOKEN));

  state.isBroken = false;
  const green = await runner.run(inputs, { attempt: 2 });
  assert.deepEqual([green.failed, green.commands], [false, []], green.log);
  assert.match(api.comments[0]!.body, /✓ 1 cell passed\n\n\*\*The gate passed/);
  assert.equal(runner.caches.length, 2);

  const same = await runner.run(inputs, { run: 2 });
  assert.match(same.summary, /Carried over from an earlier scan/);

  app.stop();
  const broken = await runner.run(inputs, { run: 3 });
  assert.ok(workspace.exists("apps/web/.statecraft/report/statecraft.json"), "The green report is restored.");
  assert.deepEqual([broken.failed, broken.outputs], [true, { "exit-code": "2", report: "", "report-url": "" }]);
  assert.match(api.comments[0]!.body, /✕ The scan did not finish[^]*runs\/9003/);
  assert.doesNotMatch(api.comments[0]!.body + broken.summary, /passed/);
  assert.deepEqual(
    runner.artifacts.map(({ name }) => name),
    ["statecraft-web.html", "statecraft-web-attempt-2.html", "statecraft-web.html"],
  );
  assert.deepEqual([api.comments.length, runner.caches.length], [1, 3]);
});

test("a fork, a failed upload and bad inputs keep their verdict and their summary", POSIX_ONLY, async (t) => {
  const { state, api, runner } = await shop(t);
  const event = pullRequest("visitor/site");
  api.mayWrite = false;
  const red = await runner.run(WEB, { event });
  assert.deepEqual([red.failed, red.commands.map(({ command }) => command)], [true, ["error", "notice"]], red.log);
  assert.match(red.commands[1]!.message!, /from a fork/);
  assert.match(red.summary, /The gate failed/);

  state.isBroken = runner.takesArtifacts = false;
  const green = await runner.run(WEB, { event, run: 2 });
  assert.equal(green.failed, false, green.log);
  assert.match(green.summary, /The gate passed\.\*\* No report was uploaded/);
  assert.deepEqual([api.comments, runner.caches], [[], []]);

  api.mayWrite = true;
  for (const [args, message] of [
    ["--hide 'open", /never closed/],
    ["--list", /ended without a report/],
  ] as const) {
    api.comments.length = 0;
    const { failed, log } = await runner.run({ ...WEB, args }, { run: 3 });
    assert.ok(failed);
    assert.match(log, message);
    assert.match(api.comments[0]!.body, /did not finish/);
  }
});

test("a run on the base branch keeps the pictures that a pull request is compared with", POSIX_ONLY, async (t) => {
  const free = await serve(t);
  free.stop();
  const starts = project(t, { log: "" });
  const workspace = project(t, {
    ".gitignore": "node_modules\n",
    "package.json": "{}",
    "page.html": "<!doctype html><h1>Orders</h1>",
    "server.mjs": `import fs from "node:fs"; import http from "node:http";
      fs.appendFileSync(${JSON.stringify(starts.path("log"))}, "x");
      http.createServer((_, response) => response.setHeader("content-type", "text/html").end(fs.readFileSync("page.html"))).listen(${free.port}, "127.0.0.1");`,
  }).configure({
    baseURL: free.url,
    webServer: { command: "node server.mjs" },
    routes: [{ id: "orders", path: "/", states: [{ id: "success" }] }],
  });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: workspace.dir });
  git("init", "-qb", "main");
  git("add", "-A");
  git("commit", "-qm", "base");
  const api = await gitHubApi(t);
  const runner = actionRunner(t, api, workspace);
  assert.equal((await workspace.run(["record"])).code, 0);
  const inputs = { args: "--changed --replay --against main --fail-on-new" };

  starts.write({ log: "" });
  const push = await runner.run(inputs, { event: { ref: "refs/heads/main" } });
  assert.deepEqual([push.failed, starts.read("log"), api.calls], [false, "xx", []], push.log);

  starts.write({ log: "" });
  workspace.write({ "page.html": "<!doctype html><h1>All your orders</h1>" });
  const change = await runner.run(inputs, { run: 2 });
  assert.deepEqual([change.failed, starts.read("log")], [true, "x"], change.log);
  assert.match(api.comments[0]!.body, /1 new cause, 0 known, 0 fixed[^]*New: `VISUAL_CHANGE`/);
});

test("after a merge of shards, the comment says what is new, known and fixed", async (t) => {
  const faint = (text) => `<h1>Shop</h1><p style="color: #fdfdfd">${text}</p>`;
  const pages = { "/old": faint("Old words"), "/mended": '<h1>Shop</h1><img src="/gone.png" width="99" height="99">' };
  const app = await serve(t, Object.assign(pages, { "/fresh": "<h1>Shop</h1>" }));
  const site = casesProject(t, app.url, { old: {}, mended: {}, fresh: {} });
  await site.scan();
  await site.run(["approve", "--findings"]);
  Object.assign(pages, { "/mended": "<h1>Shop</h1>", "/fresh": "<h1>Shop</h1><p>Total: undefined</p>" });
  for (const part of [1, 2]) {
    await site.scan(["--fail-on-new", "--shard", `${part}/2`]);
    site.move(".statecraft", `shard-${part}`);
  }
  assert.equal((await site.run(["merge", "shard-1", "shard-2"])).code, 1);

  const api = await gitHubApi(t);
  const result = await site.run(["github"], { ...job(t, api, site.dir).env, GITHUB_TOKEN: TOKEN });
  assert.equal(result.code, 0, result.stderr);
  assert.match(api.comments[0]!.body, /1 new cause, 1 known, 1 fixed[^]*New: [^]*### Fixed \(1\)[^]*### Known \(1\)/);
});

test("on GitHub, a page gives the runner no command through a scenario, a server or JSON", async (t) => {
  const free = await serve(t);
  free.stop();
  const page = `<!doctype html><h1>Hi</h1><script>throw new Error(${JSON.stringify(HOSTILE)})</script>`;
  const hooks = `beforeNavigate({ page }) {
    console.log("::add-mask::mine");
    page.on("pageerror", (error) => console.log("From the scenario: " + error.message));
  }`;
  const webServer = { command: "node server.mjs", stdout: "pipe" };
  const site = casesProject(t, free.url, { home: { hooks } }, { webServer }).write({
    "server.mjs": `import http from "node:http";
      process.stdout.write("\\n:");
      http.createServer((_, response) => {
        process.stdout.write(":error::From the server\\n");
        response.setHeader("content-type", "text/html").end(${JSON.stringify(page)});
      }).listen(${free.port}, "127.0.0.1");`,
  });
  const { stdout, stderr, report } = await site.scan(["--json"], { GITHUB_ACTIONS: "true" });
  assert.match(stderr, /From the scenario: Oops/);
  assert.match(stderr, /From the server/);
  assert.deepEqual(new Set(commandsIn(stdout + stderr).map(({ command }) => command)), new Set(["add-mask"]));
  assert.match(report.executions[0]!.failures[0]!.message, /##\[group\]/);
  assert.deepEqual(JSON.parse(stdout), report);
});
