import assert from "node:assert/strict";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertRefused, casesProject } from "../support/project.js";
import { assertLoads, FOUR_CELLS, readsOnce, scanBothWays, STYLE } from "../support/sharing.js";

test("a state is loaded once unless a script has read what differs, and gives the default's report", async (t) => {
  const app = await serve(t, {
    "/list": `${STYLE}<p id="out"></p><script type="module">
      const response = await fetch("/api/items");
      out.textContent = response.ok ? await response.json() : "Failed at " + innerWidth;</script>`,
    "/api/items": json(["Desk lamp"]),
    "/scheme": readsOnce('matchMedia("(prefers-color-scheme: dark)").matches'),
  });
  const site = casesProject(
    t,
    app.url,
    { list: {}, down: { path: "/list?down", mocks: [{ url: "/api/items", status: 500 }] }, scheme: {} },
    FOUR_CELLS,
  );
  const { loads, stderr } = await scanBothWays(site);
  assertLoads(loads, { list: [3], down: [2, /innerWidth/], scheme: [2, /prefers-color-scheme/] });
  assert.equal(app.requests.filter((url) => url === "/list").length, 4 + 1);
  assert.match(stderr, /7 of 12 cells shared the load of another.*\n.*3 cells: It is the first.*\n.*innerWidth.*down/);
});

test('"wipe" is refused with the name of what replaces it', async (t) => {
  const site = casesProject(t, "http://127.0.0.1:9", { home: {} }, { isolation: "wipe" });
  assertRefused(await site.run(["scan"]), "CONFIG_INVALID", /"wipe" has been replaced by "state"/);
  site.configure({ baseURL: "http://127.0.0.1:9", routes: [{ id: "home", path: "/" }] });
  assert.match((await site.run(["scan", "--isolation", "wipe"])).stderr, /replaced by "state"/);
});
