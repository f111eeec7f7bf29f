import assert from "node:assert/strict";
import { test } from "node:test";
import { html, json, serve } from "../../support/app.js";
import { captured } from "../../support/changed.js";
import { assertFailed, assertPassed, casesProject, project } from "../../support/project.js";
import { assertLoads, FOUR_CELLS, scanBothWays, STYLE } from "../../support/sharing.js";
import { ITEMS, list } from "../../support/shows.js";

const SHARED = { ...FOUR_CELLS, isolation: "state" };
const page = (body: () => string) => (_, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end(html(STYLE + body()));

test("a failure on a shared load is confirmed on its own, and one that is not there fails nothing", async (t) => {
  const app = await serve(t, { "*": STYLE });
  const site = casesProject(
    t,
    app.url,
    {
      real: { hooks: 'assert({ theme }) { assert.equal(theme, "light") }' },
      // It holds once for each page.
      spurious: {
        hooks:
          'async assert({ page }) { assert.equal(await page.evaluate("window.asked = (window.asked ?? 0) + 1"), 1) }',
      },
    },
    FOUR_CELLS,
  );
  const { report, loads } = await scanBothWays(site);
  assertLoads(loads, { real: [1, /captured again/], spurious: [0, /captured again/] });
  assert.equal(report.summary.failed, 2);
  assert.ok(report.executions.every(({ flaky }) => !flaky));
});

test("a crash or a blocked thread on a shared load costs no other cell", async (t) => {
  const app = await serve(t, { "*": STYLE });
  const inOneCell = (code) =>
    `async assert({ page, theme, viewport }) { if (theme === "dark" && viewport.width < 600) ${code} }`;
  const site = casesProject(
    t,
    app.url,
    {
      crashes: { hooks: inOneCell('await page.goto("chrome://crash")') },
      blocks: { hooks: inOneCell("for (;;);") },
    },
    { ...SHARED, timeouts: { cell: 8000 } },
  );
  const { executions } = (await site.scan()).report;
  const failed = executions.filter(({ status }) => status === "failed");
  assert.deepEqual(
    failed.map(({ routeId, viewportId, theme }) => [routeId, viewportId, theme].join()),
    ["crashes,narrow,dark", "blocks,narrow,dark"],
  );
  assertFailed(failed[1], "TIMEOUT", /blocked its thread/);
});

test("baselines, --changed, filters and shards work as with a load a cell", async (t) => {
  let extra = "";
  const app = await serve(t, { "/a": page(() => `<p class="wide">Wide${extra}</p>`), "/b": STYLE });
  const site = casesProject(t, app.url, { a: {}, b: {} }, FOUR_CELLS);
  await site.scan();
  await site.run(["approve"]);
  assertPassed(...(await site.scan(["--isolation", "state"])).report.executions);
  assert.deepEqual(captured(await site.scan(["--isolation", "state", "--changed"])), []);

  extra = " and new";
  const changed = await site.scan(["--isolation", "state", "--changed"]);
  assert.equal(changed.report.executions.filter(({ capturedAt }) => !capturedAt).length, 4);
  assert.equal(changed.report.summary.failed, 2);
  assertLoads((await scanBothWays(site)).loads, { a: [1, /captured again/], b: [3] });
  assertLoads((await scanBothWays(site, ["--theme", "dark"])).loads, { a: [0], b: [1] });
  assertLoads((await scanBothWays(site, ["--trace", "--route", "b"])).loads, { b: [0, /trace/] });
  await scanBothWays(site, ["--shard", "2/3"]);
});

test("both sides of --against share their loads", async (t) => {
  const [here, there] = [
    await serve(t, { "*": `${STYLE}<p class="wide">New</p>` }),
    await serve(t, { "*": `${STYLE}<p class="wide">Old</p>` }),
  ];
  const site = casesProject(t, here.url, { home: {} }, FOUR_CELLS);
  const { loads, report } = await scanBothWays(site, ["--against", there.url]);
  assertLoads(loads, { home: [1, /captured again/] });
  assert.equal(report.summary.failed, 2);
  there.requests.length = 0;
  await site.scan(["--against", there.url, "--isolation", "state", "--viewport", "narrow"]);
  assert.equal(there.requests.filter((url) => url === "/home").length, 1);
});

test("derived states share a load, also where their change has to be scrolled to in one viewport", async (t) => {
  const app = await serve(t, {
    "/": `${STYLE}<div class="narrow" style="height: 600px"></div>${list("/api/items")}`,
    "/api/items": json(ITEMS),
  });
  const site = project(t).configure({
    ...FOUR_CELLS,
    baseURL: app.url,
    routes: [{ id: "home", path: "/", states: "auto" }],
  });
  const { report } = await scanBothWays(site);
  assert.ok(report.executions.length >= 16);
  assert.equal(report.executions.filter(({ load }) => load.shared).length, report.executions.length * 0.75);
});

test("what comes into view on a shared load sends no write", async (t) => {
  const app = await serve(t, {
    "*": `${STYLE}<p class="wide" id="ad">Wide</p><script>let isFirst = true; new IntersectionObserver(() => {
      if (!isFirst) fetch("/api/orders", { method: "DELETE" }).catch(() => {}); isFirst = false }).observe(ad)</script>`,
  });
  await scanBothWays(casesProject(t, app.url, { home: {} }, FOUR_CELLS));
  assert.ok(!app.requests.includes("/api/orders"));
});
