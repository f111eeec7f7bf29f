import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { assertFailed, assertPassed, assertRefused, casesProject, project } from "../support/project.js";

const BROKEN = '<h1>Orders</h1><script>throw new Error("Boom")</script>';

test("--failed captures only what failed, and carries the rest over with its time", async (t) => {
  const pages = { "/a": "<h1>A</h1>", "/b": BROKEN, "/c": BROKEN };
  const app = await serve(t, pages);
  const site = casesProject(t, app.url, { a: {}, b: {}, c: {} });
  assertRefused(await site.run(["scan", "--failed"]), "REPORT_NOT_FOUND", /statecraft scan/);
  const first = await site.scan();
  assert.match(first.stderr, /npx statecraft-ui scan --failed/);
  assert.equal(
    (await site.run(["scan", "--failed", "--list"])).stdout,
    "b/success small light\nc/success small light\n",
  );
  pages["/b"] = pages["/c"] = "<h1>Mended</h1>";
  app.requests.length = 0;
  const second = await site.scan(["--failed", "--route", "b", "--ndjson"]);
  assert.deepEqual(
    app.requests.filter((url) => url !== "/favicon.ico"),
    ["/b", "/statecraft-no-such-page"],
  );
  assert.deepEqual(
    second.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
    second.report.executions,
  );
  assert.deepEqual(second.cells.a, { ...first.cells.a, capturedAt: first.report.generatedAt });
  assert.deepEqual([second.code, second.cells.b.status, second.cells.b.capturedAt], [1, "passed", undefined]);
  assert.match(site.read(".statecraft/report/index.html"), /Carried over/);
  assert.equal((await site.scan(["--failed"])).code, 0);

  app.stop();
  const last = await site.scan(["--failed"]);
  assert.deepEqual(
    [last.code, last.cells.a.capturedAt, site.picture(last.cells.a).width],
    [0, first.report.generatedAt, 400],
  );
});

test("--failed judges a cell against its carried siblings", async (t) => {
  const pages = {
    "/": '<h1 style="background: #fff">Hi <span></span></h1><script>document.querySelector("span").append(matchMedia("(prefers-color-scheme: dark)").matches)</script>',
  };
  const site = project(t).configure({
    baseURL: (await serve(t, pages)).url,
    themes: ["light", "dark"],
    routes: [{ id: "a", path: "/" }],
  });
  await site.scan(["--strict"]);
  assertFailed((await site.scan(["--strict", "--failed"])).cells.a, "CHECK_FAILED", /^theme-ignored/);
  pages["/"] = "<style>:root { color-scheme: light dark }</style><h1>Hi</h1>";
  const { report } = await site.scan(["--strict", "--failed"]);
  assertPassed(...report.executions);
  assert.equal(report.warnings, undefined);
});

test("--trace keeps a trace of each failed cell only, and says what is in it", async (t) => {
  const app = await serve(t, { "/a": "<h1>A</h1>", "/b": BROKEN });
  const site = casesProject(t, app.url, { a: {}, b: {} });
  const { cells, stderr } = await site.scan(["--trace", "--strict"]);
  assert.match(stderr, /headers, cookies and bodies/);
  assert.match(site.read(cells.b.tracePath), /^PK[^]*trace\.network/);
  if (process.platform !== "win32") assert.equal(fs.statSync(site.path(cells.b.tracePath)).mode & 0o777, 0o600);
  assert.deepEqual([cells.a.tracePath, site.list(".statecraft/artifacts/a/success")], [undefined, ["small-light.png"]]);
  await site.scan();
  assert.deepEqual(site.list(".statecraft/artifacts/b/success"), ["small-light.png"]);
});

test("JUnit and Markdown go where they are told, and a bad place is refused", async (t) => {
  const site = casesProject(t, (await serve(t, { "/a": BROKEN })).url, { a: {} });
  assertRefused(await site.run(["scan", "--junit", "."]), "OUTPUT_UNSAFE", /not a regular file/);
  assertRefused(await site.run(["scan", "--junit", "x", "--markdown", "x"]), "USAGE", /another output/);
  await site.scan(["--junit", "out é\\junit.xml", "--markdown", "summary.md"]);
  assert.deepEqual(site.list("out é"), ["junit.xml"]);
  for (const file of ["out é/junit.xml", "summary.md"]) assert.match(site.read(file), /PAGE_ERROR[^]*Boom/);
});

test("the command that reruns one cell keeps the rest, and its exit code covers them all", async (t) => {
  const pages = { "/a": BROKEN, "/b": BROKEN };
  const app = await serve(t, pages);
  const site = casesProject(t, app.url, { a: {}, b: {} });
  assert.equal((await site.scan(["--route", "a", "--keep"])).report.executions.length, 1);
  await site.scan();
  const command = /npx statecraft-ui scan (--route a [^<]*)</.exec(site.read(".statecraft/report/index.html"))![1]!;
  pages["/a"] = pages["/b"] = "<h1>Mended</h1>";
  const { code, cells } = await site.scan(command.split(" "));
  assert.deepEqual([code, cells.a.status, cells.b.status], [1, "passed", "failed"]);
  assert.ok(cells.b.capturedAt && site.exists(cells.b.screenshotPath));
  assertRefused(await site.run(["scan", "--keep", "--shard", "1/2"]), "USAGE", /--shard and --keep/);
});
