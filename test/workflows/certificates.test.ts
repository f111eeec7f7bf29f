import assert from "node:assert/strict";
import { test } from "node:test";
import { json, redirect, serve } from "../support/app.js";
import { captured } from "../support/changed.js";
import { assertPassed, assertRefused, casesProject, project } from "../support/project.js";
import { ITEMS, list } from "../support/shows.js";

/** The same server, by an address that does not count as loopback. */
const elsewhere = (port) => `https://[::ffff:127.0.0.1]:${port}`;

test("a self-signed certificate is accepted on loopback, by the browser and by Node", async (t) => {
  const pages: any = { "*": list("/api/items"), "/api/items": json(ITEMS), "/moved": redirect("/api/items") };
  const { url, port } = await serve(t, pages, "https");
  pages["/away"] = redirect(`${elsewhere(port)}/api/items`);
  const hooks = `async beforeNavigate({ page }) {
    assert.ok((await page.request.post("/moved", { data: "x" })).ok());
    await assert.rejects(page.request.get("/away"), /self.signed/);
    await page.route("**/api/items", async (route) => route.fulfill({ response: await route.fetch() }));
  }`;
  const webServer = { command: "unused", reuseExistingServer: true, timeout: 20_000 };
  const site = casesProject(t, url, { plain: {}, empty: { derive: "empty" }, hooked: { hooks } }, { webServer });
  assertPassed(...(await site.scan()).report.executions);
  assert.deepEqual(captured(await site.scan(["--changed"])), ["hooked/success small light"]);
});

test("elsewhere the error names the flag and the setting", async (t) => {
  const { url, port } = await serve(t, undefined, "https");
  const site = project(t);
  const advice = /--ignore-https-errors.*context\.ignoreHTTPSErrors/;
  assertRefused(await site.run(["scan", elsewhere(port)]), "DISCOVERY_FAILED", advice);
  await site.run(["init", "--ignore-https-errors", elsewhere(port), "--hide", '[id="a"]']);
  assert.match(site.read("statecraft.config.mts"), /hide: \['\[id="a"\]'\],\n  context: { ignoreHTTPSErrors: true }/);
  const webServer = { command: "unused", url: elsewhere(port), reuseExistingServer: true };
  site.configure({ baseURL: url, routes: [{ id: "home", path: "/" }], webServer });
  assertRefused(await site.run(["scan"]), "WEB_SERVER_FAILED", advice);
});
