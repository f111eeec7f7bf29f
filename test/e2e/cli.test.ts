import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { assertRefused, casesProject, POSIX_ONLY, project } from "../support/project.js";

test("help, version and usage errors", async (t) => {
  const site = project(t);
  assert.match((await site.run(["--help"])).stdout, /init[^]*scan[^]*open[^]*install/);
  assert.match((await site.run(["scan", "--help"])).stdout, /--ndjson/);
  assert.match((await site.run(["--version"])).stdout, /\d+\.\d+\.\d+/);
  for (const [args, message] of [
    [[], /Name a command/],
    [["scna"], /no command "scna"/],
    [["scan", "--nope"], /--nope/],
    [["scan", "--route"], /--route/],
    [["scan", "--workers", "0"], /from 1 to 64/],
    [["scan", "--workers", "two"], /found "two"/],
    [["scan", "--config", "a", "--config", "b"], /more than once/],
    [["scan", "--json", "--ndjson"], /cannot be combined/],
    [["scan", "--base-url", "localhost:3000"], /http or https/],
    [["open", "extra"], /extra/],
  ]) {
    assertRefused(await site.run(args), "USAGE", message);
  }
});

test("init writes a starter that scans, and never overwrites", async (t) => {
  const app = await serve(t);
  const site = project(t);
  assert.equal((await site.run(["init"])).code, 0);
  const { code, report } = await site.scan(["--base-url", app.url]);
  assert.deepEqual([code, report.summary.passed], [0, 4]);
  assert.equal(site.read(".statecraft/.gitignore"), "*\n");
  assert.match(site.read(".statecraft/report/statecraft.json"), /^\{\s+"schemaVersion": 1/);
  if (process.platform !== "win32") {
    for (const file of ["", ...fs.readdirSync(site.path(".statecraft"), { recursive: true, encoding: "utf8" })]) {
      assert.equal(fs.statSync(site.path(`.statecraft/${file}`)).mode & 0o077, 0, file);
    }
  }
  const taken = project(t, { "statecraft.config.js": "mine" });
  assertRefused(await taken.run(["init"]), "INIT_CONFLICT", /statecraft\.config\.js already exists/);
  assert.deepEqual(taken.list("."), ["statecraft.config.js"]);
});

test("init and open refuse symlinks", POSIX_ONLY, async (t) => {
  const [site, outside] = [project(t), project(t, { "report/index.html": "" })];
  assertRefused(await site.run(["open"]), "REPORT_NOT_FOUND", /statecraft scan/);
  fs.symlinkSync(outside.dir, site.path("statecraft"));
  fs.symlinkSync(outside.dir, site.path(".statecraft"));
  assertRefused(await site.run(["init"]), "INIT_CONFLICT", /symbolic link/);
  assertRefused(await site.run(["open"]), "REPORT_INVALID", /symbolic link/);
  assert.deepEqual(outside.list("."), ["report"]);
});

test("open runs the system's opener with no shell, and says where the file is when that fails", async (t) => {
  const site = project(t, {
    ".statecraft/report/index.html": "",
    "fake-opener.cjs": `const processes = require("node:child_process"); const { spawn } = processes;
      processes.spawn = (command, args, options) => {
        console.log(JSON.stringify({ command, file: args.at(-1), shell: options.shell }));
        return spawn(process.execPath, ["-e", "process.exit(" + process.env.OPENER_EXIT + ")"], { env: {} });
      };`,
  });
  const open = (OPENER_EXIT) => site.run(["open"], { NODE_OPTIONS: "-r ./fake-opener.cjs", OPENER_EXIT });
  const opened = await open("0");
  const { command, ...rest } = JSON.parse(opened.stdout);
  assert.equal(opened.code, 0);
  assert.match(command, /^(\/|[A-Z]:\\)/i);
  assert.deepEqual(rest, { file: site.path(".statecraft/report/index.html") });
  assertRefused(await open("3"), "OPEN_FAILED", /file:\/\/.*index\.html/);
});

test("a failed download and a missing or broken browser each name the fix", async (t) => {
  const mirror = await serve(t, {});
  const site = casesProject(t, mirror.url, { home: {} });
  const env = {
    PLAYWRIGHT_DOWNLOAD_HOST: mirror.url,
    PLAYWRIGHT_BROWSERS_PATH: site.path("browsers"),
    NO_PROXY: "*",
    no_proxy: "*",
  };
  assertRefused(await site.run(["install"], env), "INSTALL_FAILED", /404/);
  assert.match(mirror.requests[0]!, /chrom/);
  assertRefused(
    await site.run(["scan"], { STATECRAFT_BROWSER: "no-such-browser" }),
    "BROWSER_NOT_FOUND",
    /statecraft install/,
  );
  assertRefused(
    await site.run(["scan"], { STATECRAFT_BROWSER: process.execPath }),
    "BROWSER_LAUNCH_FAILED",
    /Could not start/,
  );
});

test("filters are exact text, fail early, and mark the scan as partial", async (t) => {
  const app = await serve(t);
  const routes = [
    { id: "007", path: "/" },
    { id: "7", path: "/" },
    { id: "orders", path: "/", states: [{ id: "empty" }] },
  ];
  const site = project(t).configure({ baseURL: app.url, routes });
  assertRefused(await site.run(["scan", "--route", "order"]), "UNKNOWN_FILTER", /007, 7, orders/);
  assertRefused(await site.run(["scan", "--route", "7", "--state", "empty"]), "NO_CELLS", /--list/);
  assert.ok(!site.exists(".statecraft"));
  await site.scan();
  const { stderr } = await site.scan(["--route", "007", "--route=orders"]);
  assert.deepEqual(site.list(".statecraft/artifacts"), ["007", "orders"]);
  assert.match(stderr, /2 of 3 cells/);
  assert.match(site.read(".statecraft/report/index.html"), /2 of 3 cells/);
});

test("--json and --ndjson stay parseable whatever users' code prints", async (t) => {
  const app = await serve(t);
  const noise = `import { writeSync } from "node:fs"; import { execSync } from "node:child_process";
    console.log("logged"); writeSync(1, "direct\\n"); execSync("echo child", { stdio: "inherit" });`;
  const site = project(t, {
    "noisy.mts": `${noise} export default { assert() { console.log("from a hook"); throw new Error("\\u001b[2Jred\\u0007"); } }`,
    "statecraft.config.mts": `${noise} export default { baseURL: "${app.url}", routes: [{ id: "a", path: "/", states: [{ id: "b", setup: ".\\\\noisy.mts" }] }] }`,
  });
  const asJson = await site.scan(["--json"]);
  assert.deepEqual(JSON.parse(asJson.stdout), asJson.report);
  assert.equal(asJson.code, 1);
  assert.match(asJson.stderr, /from a hook/);
  assert.ok(!asJson.stderr.includes("\u001b") && !asJson.stderr.includes("\u0007"));
  const asLines = await site.scan(["--ndjson"]);
  assert.deepEqual(
    asLines.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
    asLines.report.executions,
  );
});

test("a closed pipe ends quietly, and the files are still published", async (t) => {
  const app = await serve(t);
  const site = casesProject(t, app.url, { a: {}, b: {}, c: {} });
  const { child, done } = site.start(["scan", "--ndjson"]);
  child.stdout.destroy();
  const { code, stderr } = await done;
  assert.equal(code, 0);
  assert.doesNotMatch(stderr, /EPIPE|Error/);
  assert.equal(site.report().summary.passed, 3);
});
