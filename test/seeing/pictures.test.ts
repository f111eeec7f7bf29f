// What a person sees decides whether a state is shown, which element is at fault, and what comes first.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LONG } from "../checks/parts.js";
import { json, serve } from "../support/app.js";
import { casesProject, project } from "../support/project.js";

const load = (url, show) =>
  `<script>fetch("${url}").then((answer) => (answer.ok ? answer.json() : Promise.reject())).then((data) => { ${show} }, () => (out.textContent = "Could not load"))</script>`;

test("a state is shown by a chart that has gone, and not by a text under a panel", async (t) => {
  const under = (ground) =>
    `<style>li { height: 120px }</style><h1>Items</h1><ul id="out"></ul>
    <div role="dialog" style="position: fixed; inset: 70px 0 auto; height: 60px; pointer-events: none; background: ${ground}"></div>
    ${load(`/api/${ground === "#eee" ? "shelf" : "desk"}`, 'out.innerHTML = data.map(({ name }) => "<li>" + name).join("")')}`;
  const items = json([{ name: "Desk lamp" }, { name: "Oak shelf" }]);
  const app = await serve(t, {
    "/covered": under("#eee"),
    "/clear": under("linear-gradient(#0000, #0001)"),
    "/chart": `<h1>Metrics</h1><svg width="300" height="100"><polyline id="line" fill="none" stroke="blue"/></svg><p id="out"></p>
      ${load("/api/points", 'line.setAttribute("points", data.map(({ x, y }) => x + "," + y).join(" "))')}`,
    "/api/shelf": items,
    "/api/desk": items,
    "/api/points": json([0, 1, 2].map((step) => ({ x: step * 90, y: 90 - step * 40 }))),
  });
  const routes = Object.entries({ covered: "error", clear: "error", chart: "loading" }).map(([id, derive]) => ({
    id,
    path: `/${id}`,
    states: [{ id: derive, derive }],
  }));
  const { report } = await project(t).configure({ baseURL: app.url, routes }).scan();
  assert.deepEqual(
    report.executions.map(({ findings }) => findings.map(({ message }) => message)),
    [['The picture does not show the state "error": a panel covers the place where it changed.'], [], []],
  );
});

test("the element at fault is blamed, one root is one cause, and what hides nothing is folded away", async (t) => {
  const badge = (holder, text) =>
    `<div class="${holder}"><p class="tag tag-small tag-blue" style="width: 60px; border: 1px solid; overflow: hidden; white-space: nowrap">${text}</p></div>`;
  const app = await serve(t, {
    "/pushed": `<div style="display: flex"><span class="title">${LONG}${LONG}</span><button>Edit</button></div>`,
    "/outgrown": `<div style="display: flex"><p class="name" style="flex: none; width: 50px; white-space: nowrap">Maximiliana Featherstone</p><p class="role">Accountant</p></div>`,
    "/orders": badge("order", "Awaiting payment"),
    "/team": `${badge("member", "Administrator")}<br><br>${badge("invite", "Not yet accepted")}`,
    "/slight":
      '<div style="width: 150px; border: 1px solid"><div class="bar" style="width: 157px; height: 20px; background: teal"></div></div><p>Usage</p>',
  });
  const site = casesProject(t, app.url, { slight: {}, pushed: {}, outgrown: {}, orders: {}, team: {} });
  const { report, stderr } = await site.scan(["--markdown", "summary.md"]);
  assert.deepEqual(
    report.causes!.map(({ selector, routes, folded }) => [selector, routes, folded]),
    [
      ["p.tag.tag-small", ["orders", "team"], undefined],
      ["p.name", undefined, undefined],
      ["span.title", undefined, undefined],
      ["div.bar", undefined, true],
    ],
  );
  assert.match(stderr, /^slight +✓\n[^]*^Slight:\n.*sticks \d px out[^]*^4 causes, 1 of them slight$/m);
  assert.match(
    site.read("summary.md"),
    /^## .*\n\n\| Route \| `success` \|\n.*\n\| `slight` \| ✓ \|\n\| `pushed` \| ! \|/,
  );
});

test("a sweep gives each range of widths at which two cards collide", async (t) => {
  const app = await serve(t, {
    "*": `<style>.cards { display: grid; grid-template-columns: 150px 150px } .card { width: 140px; border: 1px solid }
      @media (500px <= width < 600px), (900px <= width < 1100px) { .card { width: 200px } }</style>
      <div class="cards"><div class="card">One</div><div class="card" style="text-align: right">Two</div></div>`,
  });
  const { cells } = await casesProject(t, app.url, { cards: { sweep: true } }).scan();
  assert.deepEqual(
    cells.cards.findings.map(({ check, widths }) => [check, widths.from, widths.to]),
    [
      ["collision", 500, 599],
      ["collision", 900, 1099],
    ],
  );
});
