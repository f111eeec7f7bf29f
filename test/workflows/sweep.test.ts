import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import fs from "node:fs";
import { json, serve } from "../support/app.js";
import { assertPassed, casesProject } from "../support/project.js";
import { ITEMS, script } from "../support/shows.js";

const viewports = { phone: { width: 390, height: 400 }, desktop: { width: 1440, height: 400 } };
const found = ({ executions }) =>
  executions.flatMap(({ routeId, stateId, viewportId, findings }) =>
    findings.map(({ check, widths }) =>
      [stateId === "success" ? routeId : stateId, widths ? `${widths.from}-${widths.to}` : viewportId, check].join(" "),
    ),
  );

test("a sweep finds what no viewport shows, to the pixel, and only what a new load shows too", async (t) => {
  const app = await serve(t, {
    "/band": "<style>body { margin: 0 } @media (min-width: 768px) { p { width: 900px } }</style><p>Plans</p>",
    "/scripted": `<style>body { margin: 0 }</style><div style="height: 900px">Far</div><p id="row">Plans</p>
      <script>let timer; const lay = () => (row.style.width = innerWidth >= 1000 ? "1200px" : ""); lay();
      onresize = () => { clearTimeout(timer); timer = setTimeout(lay, 200); };</script>`,
    "/always": '<p style="width: 600px">Wide</p>',
    "/measured":
      '<p id="row">Fits when it loads</p><script>row.style.width = (innerWidth > 1400 ? 1000 : 200) + "px"; onresize = () => innerWidth < 500 && (row.style.width = "200px")</script>',
  });
  const site = casesProject(
    t,
    app.url,
    { band: {}, scripted: {}, always: {}, measured: {} },
    { viewports, themes: ["light", "dark"], checks: { "theme-ignored": "off" } },
  );
  const { report } = await site.scan(["--sweep", "--theme", "light"]);
  assertPassed(...report.executions);
  assert.deepEqual(found(report), [
    "band 768-899 page-overflow",
    "scripted 1000-1199 page-overflow",
    "always phone page-overflow",
  ]);
  const [band, scripted] = report.executions.flatMap(({ findings }) => findings);
  assert.equal(PNG.sync.read(fs.readFileSync(site.path(band!.picture!.path))).width, 768);
  assert.ok(PNG.sync.read(fs.readFileSync(site.path(scripted!.picture!.path))).height > scripted!.box!.y);
  assert.match(site.read(".statecraft/report/index.html"), /From 768 to 899 px wide[^]*--sweep --route band/);

  const kept = await site.scan(["--sweep", "--keep", "--route", "always"]);
  assert.deepEqual(found(kept.report).slice(0, 2), found(report).slice(0, 2));
  assert.ok(site.exists(band!.picture!.path));
});

test("a page that stays loading, hides a failure or is the app's own not-found screen is told from one that is well", async (t) => {
  const list = (onFailure) =>
    script(`show("Loading…"); const response = await fetch("/api/items");
    if (response.ok) show((await response.json())[0]?.name ?? "No items"); else { ${onFailure} }`);
  const app = await serve(t, {
    "/stuck": list(""),
    "/silent": list('show("No items")'),
    "/told": list('show("Could not load the items")'),
    "/retried": list('await sleep(2000); show((await (await fetch("/api/items")).json())[0].name)'),
    "/api/items": json(ITEMS),
    "/": "<h1>Etusivu</h1>",
    "/about": "<h1>Tietoa</h1>",
    "*": script('show("Sivua " + location.pathname + " ei löydy")'),
    "/block": `<style>@media (prefers-color-scheme: dark) { pre { background: #111; color: #eee } }</style><h1>Docs</h1><pre>${"const much = more(text);\n".repeat(3)}</pre>`,
  });
  const mocks = [{ url: "/api/items", status: 500 }];
  const site = casesProject(t, app.url, {
    stuck: { mocks },
    held: { path: "/stuck", mocks: [{ url: "/api/items", pending: true }] },
    silent: { mocks },
    told: { mocks },
    retried: { mocks: [{ ...mocks[0], times: 1 }] },
    old: {},
    about: {},
  });
  assert.deepEqual(found((await site.scan()).report), [
    "stuck small stuck-loading",
    "silent small silent-failure",
    "old small not-found",
  ]);
  const themed = await casesProject(t, app.url, { block: {} }, { themes: ["light", "dark"] }).scan();
  assert.deepEqual(found(themed.report), ["block small theme-ignored"]);
});
