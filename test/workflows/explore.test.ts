import assert from "node:assert/strict";
import { test } from "node:test";
import { html } from "../support/app.js";
import { assertPassed, project } from "../support/project.js";
import { serveAndLogWrites } from "../support/writes.js";

const HEADER = `<style>@media (min-width: 600px) { #burger { display: none } } [popover] { inset: 40px auto auto 40px; margin: 0 }
  #drawer { position: fixed; inset: 0 auto 0 -220px; width: 200px; background: #eee } #drawer.open { left: 0 }</style>
  <header><button id="burger" onclick="drawer.classList.toggle('open')"><svg width="9" height="9" class="icon-bars" /></button>
    <button popovertarget="account">Inbox 3</button>
    <div id="account" popover role="menu"><button role="menuitem" onclick="fetch('/api/bye')">Sign out</button></div>
    <nav><a href="/">Home</a> <a href="/team">Team</a>
      <button aria-expanded="false" onclick="this.after(Object.assign(document.createElement('a'), { href: '/profile', innerText: 'Profile' }))">Settings</button></nav>
    <div id="drawer"><h2>Go to</h2><a href="/team">The team</a></div></header>`;
const row = (name) =>
  `<tr><td>${name}<td><button aria-haspopup="menu" aria-label="Actions for ${name}" popovertarget="actions">…</button>`;
const PAGES = {
  "/": `${HEADER}<main><h1>Orders</h1><table><tr><th onclick="this.closest('tbody').append(this.parentNode.nextSibling)">Name${["Lamp", "Desk", "Chair"].map(row).join("")}</table>
    <div id="actions" popover role="menu"><button role="menuitem" onclick="actions.hidePopover(); editor.showModal()">Rename</button>
      <button role="menuitem" onclick="fetch('/api/gone')">Delete</button></div>
    <dialog id="editor"><h2>Rename the order</h2><form onsubmit="event.preventDefault(); title_.value ? fetch('/api/orders', { method: 'PUT' }) : (problem.innerText = 'Enter a title')">
      <label>Title <input id="title_" value="Lamp"></label><p id="problem"></p><button>Save</button></form></dialog>
    <button onclick="fetch('/api/sync', { method: 'POST' }).catch(() => this.after('Failed'))">Sync</button>
    <button onclick="fetch('/api/orders/3/archive'); editor.showModal()">Tidy up</button>
    <button onclick="location = '/report'">Report</button><button>Nothing</button></main>`,
  "/team": `${HEADER}<main><h1>Team</h1>
    <div role="tablist" onclick="for (const tab of this.children) tab.ariaSelected = tab === event.target; panel.innerText = event.target.innerText + ' are here'">
      <button role="tab" aria-selected="true">People</button><button role="tab" aria-selected="false">Groups</button></div><p id="panel">People are here</p>
    <details><summary>Limits</summary>Ten people at most</details>
    <div style="cursor: pointer" onclick="plans.hidden = false">Plans</div>
    <div id="plans" hidden style="position: fixed; inset: 0; background: white"><h2>Choose a plan</h2><p>Basic or Plus</p></div>
    <form method="post" action="/invite"><input name="email" aria-label="Email" required><button>Invite</button></form></main>`,
  "/profile": `${HEADER}<main><h1>Profile</h1><form method="post"><input name="bio" aria-label="Bio"><button>Update</button></form></main>`,
  "/report": (_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html("<h1>Report</h1>")),
};
const VIEWPORTS = { narrow: { width: 400, height: 500 }, wide: { width: 800, height: 500 } };

function statesOf({ executions }) {
  const states = {};
  for (const { routeId, stateId, viewportId } of executions) (states[`${routeId}/${stateId}`] ??= []).push(viewportId);
  return Object.entries<string[]>(states).map(([name, viewports]) =>
    viewports.length === 1 ? `${name} ${viewports[0]}` : name,
  );
}

test("exploring finds each thing behind a control once, follows what it uncovers, and changes nothing", async (t) => {
  const app = await serveAndLogWrites(t, PAGES);
  const site = project(t).configure({
    baseURL: app.url,
    routes: [{ id: "home", path: "/" }],
    viewports: VIEWPORTS,
    writes: "allow",
  });
  const args = [app.url, "--config", "statecraft.config.mts", "--explore"];
  const { report, cells, stderr } = await site.scan(args);
  assertPassed(...report.executions);
  assert.deepEqual(statesOf(report).toSorted(), [
    "home/go-to-dialog narrow",
    "home/inbox-menu",
    "home/rename-dialog",
    "home/rename-invalid",
    "home/row-menu",
    "home/settings-panel",
    "home/success",
    "profile/success",
    "report/success",
    "team/groups-tab",
    "team/invite-invalid",
    "team/limits-panel",
    "team/plans-dialog",
    "team/success",
  ]);
  assert.deepEqual(
    report.executions.flatMap(({ findings }) => findings),
    [],
  );
  assert.deepEqual(cells["rename-invalid"].steps, [
    "click role=button[name=/^Actions for /]",
    'click role=menuitem[name="Rename"]',
    'fill role=textbox[name="Title"]',
    'click role=button[name="Save"]',
  ]);
  assert.deepEqual(app.writes, []);
  assert.deepEqual(
    app.requests.filter((url) => url.startsWith("/api")),
    [],
  );
  assert.deepEqual(
    report.unexplored!.map(({ name, reason }) => `${name}: ${/sign out|writes|asks for/.exec(reason)?.[0]}`).toSorted(),
    [
      "Actions for Lamp … > Delete: sign out",
      "Inbox 3 > Sign out: sign out",
      "Sync: writes",
      "Tidy up: asks for",
      "Update: writes",
    ],
  );
  assert.match(stderr, /^Exploring \/\n[^]*^\d+ controls tried$[^]*Left by exploring/m);
  assert.doesNotMatch(stderr, /Add --explore/);

  const again = await site.scan([...args, "--keep", "--state", "groups-tab", "--viewport", "wide"]);
  assert.deepEqual(statesOf(again.report), statesOf(report));
  assert.equal(again.report.executions.filter(({ capturedAt }) => !capturedAt).length, 1);
});

test("init writes what it explores as a config, and a plain scan only suggests exploring", async (t) => {
  const app = await serveAndLogWrites(t, {
    "/": `<h1>Help</h1><details><summary>What's "new"?</summary>Nothing much</details>`,
  });
  const site = project(t);
  const plain = await site.scan([app.url, "--theme", "light", "--viewport", "mobile"]);
  assert.deepEqual(statesOf(plain.report), ["home/success mobile"]);
  assert.match(plain.stderr, /Add --explore/);
  assert.equal((await site.run(["init", app.url, "--explore"])).code, 0);
  assert.match(site.read("statecraft.config.mts"), /\{ id: "what-s-new-panel", steps: \[\{ click: /);
  const { report } = await site.scan(["--theme", "light", "--strict"]);
  assertPassed(...report.executions);
  assert.deepEqual(statesOf(report), ["home/success", "home/what-s-new-panel"]);
});

test("exploring finds a menu that calls itself a tooltip, and a drawer behind a bare icon, but no slide", async (t) => {
  const app = await serveAndLogWrites(t, {
    "/": `<header><span onclick="drawer.hidden = false"><svg width="20" height="20"><rect width="20" height="20" /></svg></span>
      <button onmousedown="setTimeout(() => apps.showPopover(), 200)">Apps</button>
      <div id="apps" popover="manual" role="tooltip" style="position: absolute"><a href="/">Sales</a> <a href="/">Stock</a></div>
      <button onclick="tip.hidden = false">Help</button><p id="tip" role="tooltip" hidden style="position: absolute">Ask us</p></header>
      <div class="carousel-control" style="cursor: pointer" onclick="slide.hidden = false">›</div>
      <button onclick="slide.hidden = false">Fullscreen</button><p id="slide" hidden style="position: absolute; height: 80px">Our new lamps</p>
      <h1>Orders</h1><div id="drawer" hidden style="position: fixed; inset: 0; background: white"><h2>Go to</h2><a href="/">Home</a></div>`,
  });
  const site = project(t).configure({ baseURL: app.url, routes: [{ id: "home", path: "/" }], explore: true });
  const { report } = await site.scan();
  assertPassed(...report.executions);
  assert.deepEqual(report.executions.map(({ stateId }) => stateId).toSorted(), [
    "apps-menu",
    "go-to-dialog",
    "success",
  ]);
});

test("a side bar without links, which has another group open on each page, is one state", async (t) => {
  const group = (
    name,
    open,
  ) => `<li role="menuitem" aria-expanded="${name === open}" onclick="this.lastChild.hidden = false">${name}<ul role="menu"
    ${name === open ? "" : "hidden"}>${["List", "Map", "Log"].map((item) => `<li role="menuitem">${name} ${item}`).join("")}</ul>`;
  const page = (open) => `<div style="cursor: pointer" onclick="bar.hidden = false">Pages</div>
    <ul id="bar" role="menubar" hidden>${group("Sales", open)}${group("Stock", open)}</ul><h1>${open}</h1>`;
  const app = await serveAndLogWrites(t, { "/sales": page("Sales"), "/stock": page("Stock") });
  const routes = ["sales", "stock"].map((id) => ({ id, path: `/${id}` }));
  const { stdout } = await project(t).configure({ baseURL: app.url, routes, explore: true }).run(["scan", "--list"]);
  assert.deepEqual(stdout.match(/^\S+/gm), ["sales/success", "sales/pages-panel", "stock/success"]);
});

test("a discovered page that is broken gets no further state", async (t) => {
  const app = await serveAndLogWrites(t, {
    "/": '<a href="/billing">Billing</a>',
    "/billing": (_, response) => response.writeHead(500, { "content-type": "text/html" }).end("<h1>Oops</h1>"),
  });
  const { stdout } = await project(t).run(["scan", app.url, "--explore", "--list"]);
  assert.deepEqual(new Set(stdout.match(/^billing\S+/gm)), new Set(["billing/success"]));
});
