import assert from "node:assert/strict";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed, project } from "../support/project.js";
import { assertAllShown, ITEMS, later, script, showsProject } from "../support/shows.js";
import { serveAndLogWrites } from "../support/writes.js";

const ORDERS = `<p>Save time with templates</p><button id="add">New order</button><a href="/help">Help</a>
  <dialog id="box"><input id="customer" aria-label="Customer"><button id="save">Save</button><p id="note"></p></dialog>
  ${script(`add.onclick = () => setTimeout(() => box.showModal(), 300);
    save.onclick = async () => { note.innerText = "Saving…";
      const { ok } = await fetch("/api/orders", { method: "POST", body: customer.value });
      note.innerText = (ok ? "Saved " : "Refused ") + customer.value; await sleep(4000); note.innerText = ""; };`)}`;
const SAVE = [{ click: "text=New order" }, { fill: "#customer", value: "Ada" }, { click: "text=Save" }];
const POST = { url: "/api/orders", method: "POST" };

test("each kind of step is taken, the page settles after each, and a navigation is followed", async (t) => {
  const app = await serve(t, {
    "/all": `<select id="size"><option value="s">Small<option value="l">Large</select><input id="gift" type="checkbox">
      <input id="query"><input id="last"><b id="tip">Tip</b><div style="height: 2000px"></div><div id="end"></div>
      ${script(`const log = []; const note = (text) => show((log.push(text), log.join()));
        size.onchange = () => note(size.value); gift.onchange = () => note(gift.checked); tip.onmouseenter = () => note("hover");
        query.oninput = () => setTimeout(async () => note((await (await fetch("/api/items")).json())[0].name), 400);
        last.onfocus = () => note("focus"); onkeydown = ({ key, target }) => note(key + target.id);
        new IntersectionObserver(([entry]) => entry.isIntersecting && setTimeout(note, 2500, "end")).observe(end);`)}`,
    "/orders": ORDERS,
    "/help": later(300, (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html; charset=utf-8" })
        .end(
          script('show("Loading…"); await fetch("/api/items"); show("Help"); document.body.append(localStorage.tour)'),
        ),
    ),
    "/api/items": later(300, json(ITEMS)),
  });
  const steps = [
    { select: "#size", value: "Large" },
    { check: "#gift" },
    { fill: "#query", value: "secret words" },
    { hover: "#tip" },
    { focus: "#last" },
    { press: "Escape" },
    { press: "#query", value: "Enter" },
    { scroll: "#end" },
    { waitFor: "text=end" },
  ];
  const { report, cells } = await showsProject(t, app.url, {
    all: { steps, shows: /l,true,Desk lamp,hover,focus,Escapelast,Enterquery,end/ },
    moved: { path: "/orders", steps: [{ click: "text=Help" }], localStorage: { tour: "done" }, shows: /^Help\s+done$/ },
    refused: { path: "/orders", steps: SAVE, mocks: [{ ...POST, status: 500 }], shows: /Refused Ada/ },
    retried: {
      path: "/orders",
      steps: [...SAVE, { waitFor: "text=Refused" }, { click: "text=Save" }],
      mocks: [
        { ...POST, status: 500, times: 1 },
        { ...POST, json: {} },
      ],
      ready: "text=Saved",
    },
  }).scan();
  assertAllShown({ ...report, skipped: [] });
  assert.equal(cells.all.steps[2], "fill #query");
  assert.match(cells.moved.url, /\/help$/);
  assert.doesNotMatch(JSON.stringify(report), /secret words/);
});

test("a step that finds nothing is named, with the nearest controls and a picture", async (t) => {
  const app = await serve(t, { "/orders": ORDERS });
  const { cells } = await showsProject(
    t,
    app.url,
    {
      text: { path: "/orders", steps: [{ click: "text=New ordre" }] },
      id: { path: "/orders", steps: [SAVE[0], { fill: "#custmer", value: "Ada" }] },
      covered: { path: "/orders", steps: [SAVE[0], { click: "text=Help" }] },
    },
    { timeouts: { readiness: 3000 } },
  ).scan();
  assertFailed(
    cells.text,
    "STEP_FAILED",
    /^Step 1 of 1 \(click text=New ordre\).*nearest controls are:\n {2}role=button\[name="New order"\]/,
  );
  assertFailed(cells.id, "STEP_FAILED", /^Step 2 of 2.*Nothing matches[^]*#customer/);
  assertFailed(cells.covered, "STEP_FAILED", /intercepts pointer/);
  for (const cell of Object.values(cells)) assert.ok(cell.screenshotPath);
});

test("a write that a step sets off is a finding, unless a mock answers it or it is allowed", async (t) => {
  const app = await serveAndLogWrites(t, { "/orders": ORDERS, "*": json(ITEMS) });
  const { cells } = await showsProject(
    t,
    app.url,
    {
      mistyped: { path: "/orders", steps: SAVE, mocks: [{ url: "/api/order", method: "POST", status: 500 }] },
      held: { path: "/orders", steps: SAVE, mocks: [{ ...POST, pending: true }], shows: /Saving…/ },
      routed: {
        path: "/orders",
        steps: SAVE,
        hooks: 'beforeNavigate: ({ page }) => page.route("**/*", (route) => route.continue())',
      },
    },
    { timeouts: { readiness: 5000 } },
  ).scan();
  assert.deepEqual(app.writes, []);
  assertFailed(cells.mistyped, "MOCK_UNUSED", /api\/order,/);
  assertPassed(cells.held);
  const isSilent = (id) => !cells[id].findings.some(({ check }) => check === "write-blocked");
  assert.deepEqual(Object.keys(cells).filter(isSilent), ["held"]);
  assert.match(cells.mistyped.findings[0].message, /^POST http:\S+\/api\/orders was blocked/);

  const { report } = await showsProject(t, app.url, {
    allowed: { path: "/orders", steps: SAVE, writes: "allow", shows: /Saved Ada/ },
  }).scan();
  assertAllShown({ ...report, skipped: [] });
  assert.deepEqual(app.writes, ["POST /api/orders Ada"]);
});

test("a derived state is about the data that its steps bring, or else the page's", async (t) => {
  const app = await serve(t, {
    "/shop": `<button id="more">Reviews</button><p id="reviews"></p>${script(`
      const names = async (url) => (await (await fetch(url)).json()).map(({ name }) => name).join() || "Nothing";
      more.onclick = async () => { reviews.innerText = "Loading…"; reviews.innerText = await names("/api/reviews").catch(() => "Reviews failed"); };
      (async function load() { show(await names("/api/items").catch(() => {
        document.body.append(Object.assign(document.createElement("a"), { innerText: "Try again", onclick: () => (reviews.innerText = "Still down") }));
        return "Items failed"; })); })();`)}`,
    "/api/items": json(ITEMS),
    "/api/reviews": json([{ id: 1, name: "Very bright" }]),
  });
  const steps = [{ click: "#more" }];
  const { report } = await showsProject(
    t,
    app.url,
    {
      loading: { path: "/shop", derive: "loading", steps, shows: /Loading…\s+Desk lamp/ },
      error: { path: "/shop", derive: "error", steps, shows: /Reviews failed\s+Desk lamp/ },
      again: {
        path: "/shop",
        derive: "error",
        steps: [{ click: "text=Try again" }],
        shows: /Still down\s+Items failed/,
      },
    },
    { timeouts: { readiness: 4000 } },
  ).scan();
  assertAllShown(report);
});

test("a role signs in once and only if it is used, and its states are probed as that role", async (t) => {
  const app = await serve(t, {
    "/login": (request, response) =>
      response.writeHead(200, { "set-cookie": request.url!.split("?")[1], "content-type": "text/html" }).end("<p>In"),
    "/": script(`show("Loading…"); const role = document.cookie.slice(5) || "guest";
      show(role + " " + ((await (await fetch("/api/" + role)).json()).map(({ name }) => name).join() || "has none"))`),
    "*": json(ITEMS),
  });
  const roles = ["admin", "viewer", "auditor"];
  const site = project(
    t,
    Object.fromEntries(
      roles.map((role) => [`${role}.mts`, `export default ({ page }) => page.goto("/login?role=${role}");`]),
    ),
  ).configure({
    baseURL: app.url,
    auth: { setup: "admin.mts" },
    roles: { viewer: { setup: "viewer.mts" }, auditor: { setup: "auditor.mts" } },
    viewports: { small: { width: 400, height: 300 }, wide: { width: 800, height: 300 } },
    themes: ["light", "dark"],
    checks: { "theme-ignored": "off" },
    routes: [
      {
        id: "home",
        path: "/",
        auth: "viewer",
        themes: ["light"],
        states: [
          { id: "success", ready: "text=viewer Desk lamp" },
          { id: "empty", derive: "empty", ready: "text=viewer has none", viewports: ["wide"] },
          { id: "admin", auth: true, ready: "text=admin Desk lamp", viewports: ["small"] },
          { id: "guest", auth: false, ready: "text=guest Desk lamp", viewports: ["small"] },
        ],
      },
      { id: "audit", path: "/?audit", auth: "auditor" },
    ],
  });
  const { report } = await site.scan(["--route", "home"]);
  assertAllShown(report);
  assert.deepEqual(app.requests.filter((url) => url.startsWith("/login")).toSorted(), [
    "/login?role=admin",
    "/login?role=viewer",
  ]);
  assert.deepEqual([report.summary.executions, report.summary.configured], [5, 9]);
  assert.deepEqual(report.summary.coverage.responsive, { covered: 4, total: 4, percentage: 100 });
});

test("partial gives a state for each data request, and finds what only one failure shows", async (t) => {
  const app = await serve(t, {
    "/board": script(`show("Loading…"); const read = async (url) => (await fetch(url)).json();
      const [sales, goal] = await Promise.all([read("/api/sales"), read("/api/v2/goal")]);
      show(sales.message && goal.message ? "All is down" : (sales.region ?? "No region") + "\\n" + (goal.owner ?? "No owner") + "\\n" + (sales.sum / (goal.sum ?? 1)) + "%")`),
    "/single": script('show((await (await fetch("/api/items")).json())[0].name)'),
    "/api/sales": json({ region: "Northwest", sum: 500 }),
    "/api/v2/goal": json({ owner: "Sales team", sum: 10 }),
    "/api/items": json(ITEMS),
  });
  const states = [{ id: "down", derive: "partial" }];
  const site = project(t).configure({
    baseURL: app.url,
    routes: ["board", "single"].map((id) => ({ id, path: `/${id}`, states })),
  });
  const { report, cells } = await site.scan(["--state", "down"]);
  assert.deepEqual(Object.keys(cells), ["down-sales", "down-goal"]);
  assert.deepEqual(
    report.executions.map(({ findings }) => findings.map(({ check }) => check)),
    [["leaked-value"], []],
  );
  assert.match(JSON.stringify(report.skipped), /"single","stateId":"down".*only one data request/);
  await site.run(["approve"]);
  assert.deepEqual(Object.keys((await site.scan(["--state", "down-goal"])).cells), ["down-goal"]);
  await site.run(["approve", "--prune"]);
  assert.deepEqual(site.list(`statecraft/baselines/${process.platform}/board`), ["down-goal", "down-sales"]);
});
