import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { inspect } from "node:util";
import { test } from "node:test";
import { seal, unseal } from "../../src/inputs/sealed.js";
import { serve, withCookie } from "../support/app.js";
import { capturedRoutes, onDay } from "../support/changed.js";
import { assertPassed, casesProject } from "../support/project.js";
import { script } from "../support/shows.js";

const RECORDS = ".statecraft/report/records.json";

test("--changed goes by the cookies, the variables, the clock and the fonts that were used", async (t) => {
  let edition = "first";
  const app = await serve(t, {
    "/long-cookie": withCookie(
      () => `banner=the-${edition}-banner-of-COOKIE-VALUE`,
      script('show(document.cookie.includes("first") ? "Sale" : "No sale")'),
    ),
    "/own-cookie": script('document.cookie = "region=eu"; show(await (await fetch("/price")).text())'),
    "/price": (request, response) => response.end(request.headers.cookie === "region=eu" ? edition : "No region"),
    "/dotted": script('show(new Date().toLocaleDateString("de", { dateStyle: "short" }))'),
    "/arabic": script('show(new Intl.DateTimeFormat("ar-EG").format())'),
    "/weekday": script(
      'show(new Date(Date.now()).toLocaleDateString("en", { weekday: "long", month: "long", day: "numeric" }))',
    ),
    // It only looks as if it depended on the day and on its cookie.
    "/steady": withCookie(
      () => `visitor=${randomUUID()}`,
      script(`document.cookie; show("Today, 3 days ago, ${new Date().getFullYear()} " + new Date(0).getTime())`),
    ),
    "*": "<h1>Hello</h1>",
  });
  const changing = ["long-cookie", "own-cookie", "dotted", "arabic", "weekday", "variable"];
  const cases = {
    ...Object.fromEntries(changing.map((id) => [id, {}])),
    variable: { hooks: "beforeNavigate() { const { SHOP_PLAN } = process.env; assert.ok(SHOP_PLAN); }" },
    steady: { hooks: "beforeNavigate() { /* process.env.SHOP_PLAN */ }" },
  };
  const site = casesProject(t, app.url, cases, { workers: 1, checks: { "not-found": "off" } });
  const today = { ...onDay(0), SHOP_PLAN: "VARIABLE-VALUE" };
  const tomorrow = { ...onDay(1), SHOP_PLAN: "another" };
  assertPassed((await site.scan([], today)).cells.variable);

  await t.test("no value is stored, even under the seal", () => {
    const stored = inspect(unseal(JSON.parse(site.read(RECORDS)).inputs), { depth: null });
    assert.match(stored, /SHOP_PLAN/);
    assert.doesNotMatch(stored + site.read(RECORDS), /-VALUE/);
  });

  await t.test("all is carried while nothing changes", async () => {
    const scan = await site.scan(["--changed"], { ...today, UNREAD: "new" });
    assert.deepEqual(capturedRoutes(scan), [], scan.stderr);
  });

  await t.test("each cell is captured for what it used", async () => {
    edition = "second";
    const scan = await site.scan(["--changed"], tomorrow);
    assert.deepEqual(capturedRoutes(scan), changing, scan.stderr);
    for (const reason of [
      /1 cell: the page reads its cookies, and banner changed/,
      /1 cell: \/price changed/,
      /3 cells: the clock was read, and the day has changed/,
      /1 cell: the variable SHOP_PLAN changed/,
    ])
      assert.match(scan.stderr, reason);
  });

  const one = ["--changed", "--route", "own-cookie"];
  // Elsewhere the user's fonts lie beside the browser, so their folder cannot be moved.
  await t.test("a new font captures", { skip: process.platform !== "linux" }, async () => {
    site.write({ "data/fonts/new.ttf": "Not a real font" });
    const scan = await site.scan(one, { ...tomorrow, XDG_DATA_HOME: site.path("data") });
    assert.match(scan.stderr, /1 cell: the set of installed fonts changed/);
  });

  await t.test("inputs of an older shape cost a whole scan", async () => {
    const records = JSON.parse(site.read(RECORDS));
    const book = unseal(records.inputs) as any;
    for (const { visits } of book.cells.values())
      for (const visit of visits) visit.variables = visit.cookies = undefined;
    const inputs = seal({ ...book, format: book.format.replace(/^\d+/, "1") });
    site.write({ [RECORDS]: JSON.stringify({ ...records, inputs }) });
    assert.match((await site.scan(one, tomorrow)).stderr, /1 cell: Statecraft's version changed/);
  });
});
