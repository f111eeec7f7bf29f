import assert from "node:assert/strict";
import { test } from "node:test";
import { assertPassed, casesProject, project } from "../support/project.js";
import { ITEMS } from "../support/shows.js";
import { everyWayOf, serveWays, WAYS_CONFIG } from "../support/ways.js";

/** Writes unless its list comes, and is the true one. A page that reacts to the unseen mark would get no long text. */
const ON_FALSE_DATA = `show("Loading…");
  const items = await fetch("/api/items").then((answer) => answer.json()).catch(() => []);
  show(items.map?.(({ name }) => name).join() || "Nothing");
  if (JSON.stringify(items).replace(/ ?\\u2060/g, "") !== ${JSON.stringify(JSON.stringify(ITEMS))}) write();`;
const FAILS = [{ url: "/api/items", status: 500 }];
const WRITTEN = 'page.waitForSelector("text=Written")';

/** Each kind of visit: what makes its page write, and its state. */
const VISITS: Record<string, [string, object]> = {
  mocked: [ON_FALSE_DATA, { mocks: [{ url: "/api/items", json: [] }] }],
  emptied: [ON_FALSE_DATA, { derive: "empty" }],
  lengthened: [ON_FALSE_DATA, { derive: "long-content" }],
  held: [
    `const list = fetch("/api/items").then(() => true);
      (await Promise.race([list, sleep(5000)])) ? show("Ready") : write()`,
    { mocks: [{ url: "/api/items", pending: true }] },
  ],
  retried: ['(await fetch("/api/items")).ok ? show("Ready") : setTimeout(write, 8000)', { mocks: FAILS }],
  routed: [
    ON_FALSE_DATA,
    { hooks: 'beforeNavigate: ({ page }) => page.route("**/api/items", (route) => route.fulfill({ json: [] }))' },
  ],
  "passed-on": [
    ON_FALSE_DATA,
    {
      mocks: FAILS,
      hooks: 'beforeNavigate: ({ context }) => context.route("**/sink/**", (route) => route.continue())',
    },
  ],
  seeded: ["if (localStorage.draft) write()", { localStorage: { draft: "1" } }],
  frozen: ["if (new Date().getFullYear() === 2001) write()", { freeze: { time: "2001-06-01" } }],
  clicked: ["go.onclick = write; show('Ready')", { steps: [{ waitFor: "text=Ready" }, { click: "#go" }] }],
  driven: [
    "go.onclick = write; show('Ready')",
    {
      hooks:
        'afterNavigate: async ({ page }) => { await page.waitForSelector("text=Ready"); await page.click("#go"); }',
    },
  ],
  swept: [
    "onresize = write; show('Ready')",
    { sweep: true, ready: "text=Ready", hooks: `assert: ({ page }) => ${WRITTEN}` },
  ],
  asserted: [
    "show('Ready')",
    { ready: "text=Ready", hooks: `assert: async ({ page }) => { await page.evaluate("write()"); }` },
  ],
};

test("no way of sending gets a write out of any kind of visit that is not honest, on either side", async (t) => {
  const pages = {
    ...Object.fromEntries(Object.entries(VISITS).map(([name, [code]]) => [name, code])),
    honest: "write()",
  };
  const [preview, production] = [await serveWays(t, pages), await serveWays(t, pages)];
  const states = Object.entries(VISITS).map(([name, [, state]]) => [name, { ready: "text=Written", ...state }]);
  const cases = { ...Object.fromEntries(states), honest: { ready: "text=Written" } };
  const { cells } = await casesProject(t, preview.url, cases, { ...WAYS_CONFIG, visual: { threshold: 1 } }).scan([
    "--against",
    production.url,
  ]);
  assertPassed(...Object.values(cells));
  assert.deepEqual(preview.tried(), Object.keys(pages).toSorted());
  // An assert hook runs only on the scanned side.
  assert.deepEqual(
    production.tried().filter((name) => name !== "swept"),
    preview.tried().filter((name) => name !== "asserted" && name !== "swept"),
  );
  assert.deepEqual(production.arrived(), []);
  // The honest visit shows that each way does reach the server.
  assert.deepEqual(preview.arrived(), everyWayOf("honest"));
});

test("nor out of exploring, or of a probe's experiment, whatever the config allows its own states", async (t) => {
  const app = await serveWays(t, {
    explored: "go.onclick = write; show('Ready')",
    // Nothing of this answer is on the screen, so only an experiment can tell what it is for.
    probed: 'show("Ready"); if (!(await fetch("/api/slow")).ok) { show("Loading…"); await write(); show("Down"); }',
  });
  const routes = [
    { id: "explored", path: "/explored", explore: true, writes: "allow" },
    { id: "probed", path: "/probed", states: [{ id: "error", derive: "error" }] },
  ];
  const { code, stderr } = await project(t)
    .configure({ baseURL: app.url, routes, ...WAYS_CONFIG })
    .run(["scan", "--list"]);
  assert.equal(code, 0, stderr);
  assert.deepEqual(app.tried(), ["explored", "probed"]);
  assert.deepEqual(app.arrived(), []);
});
