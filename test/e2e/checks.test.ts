import assert from "node:assert/strict";
import { test } from "node:test";
import { SAMPLES } from "../checks/samples.js";
import { serve } from "../support/app.js";
import { casesProject, project } from "../support/project.js";

test("a scan reports a defect of each default check, and still exits 0", async (t) => {
  // The checks that need to know what the cell asked for have scans of their own.
  const samples = SAMPLES.filter(({ isOnByDefault, settings }) => isOnByDefault && Object.keys(settings).length === 0);
  const app = await serve(t, Object.fromEntries(samples.map(({ id, fires }) => [`/${id}`, fires.at(-1)])));
  const cases = Object.fromEntries(samples.map(({ id, fullPage }) => [id, { ready: "html", fullPage }]));
  const { report, code } = await casesProject(t, app.url, cases).scan();
  assert.deepEqual(
    report.executions.map((cell) => cell.findings.map((finding) => finding.check).join()),
    samples.map(({ id }) => id),
  );
  assert.equal(code, 0);
});

test("a framework's default error page is a finding of a scan", async (t) => {
  const app = await serve(t, { "/orders": "<pre>Cannot GET /orders</pre>" });
  const { cells, code } = await casesProject(t, app.url, { orders: { ready: "html" } }).scan();
  assert.deepEqual([cells.orders.findings.map(({ check }) => check), code], [["crash-screen"], 1]);
});

test("the app's own error screen is a finding, unless the state asks for a failure", async (t) => {
  const list = `<h1>Orders</h1><script>fetch("/api/orders").then((answer) => answer.json())
    .then(([first]) => document.body.append(first.name))
    .catch(() => (document.body.innerHTML = "<h1>Something went wrong</h1>"))</script>`;
  const app = await serve(t, { "/": list, "/api/orders": (_, response) => response.end("[]") });
  const answers = (json) => [{ url: "/api/orders", json }];
  const states = [
    { id: "success" },
    { id: "empty", mocks: answers([]) },
    { id: "long", mocks: answers([{ name: "Ada" }]) },
    { id: "error", mocks: [{ url: "/api/orders", status: 500 }] },
    { id: "refused", mocks: answers({ reason: "No" }) },
  ];
  const routes = [
    { id: "orders", path: "/", states },
    { id: "error-page", path: "/" },
  ];
  const { report } = await project(t).configure({ baseURL: app.url, routes }).scan();
  const flagged = report.executions.filter(({ findings }) => findings.some(({ check }) => check === "crash-screen"));
  assert.deepEqual(
    flagged.map(({ routeId, stateId }) => `${routeId}/${stateId}`),
    ["orders/success", "orders/empty"],
  );
});

test("a list that scrolls sideways is blamed on a width, however far down it goes", async (t) => {
  const app = await serve(t, {
    "/list": `<style>.list { width: 200px; height: 200px; overflow: auto } .tall { height: 900px } .wide { width: 300px }</style>
      <div class="list"><div class="tall wide">Orders</div></div>`,
  });
  const { cells } = await casesProject(t, app.url, { list: {} }).scan();
  assert.deepEqual(
    cells.list.findings.map(({ check, rule }) => [check, rule?.selector]),
    [["out-of-reach", ".wide"]],
  );
});
