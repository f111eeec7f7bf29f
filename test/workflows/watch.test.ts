import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { html, serve } from "../support/app.js";
import { launch } from "../support/browser.js";
import { casesProject, until } from "../support/project.js";
import { startWatch } from "../support/watch.js";

test("watch", async (t) => {
  let holds = false;
  let held = 0;
  let built = "";
  const app = await serve(t, {
    "/slow.js": (_, response) => (holds ? held++ : response.end()),
    "*": (request, response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(html(site.read("shell.html") + site.read(`${request.url}.html`) + built)),
  });
  const site = casesProject(t, app.url, { one: {}, two: {} }, { workers: 1, checks: { "not-found": "off" } });
  site.write({ "shell.html": "", "one.html": "<h1>One</h1>", "two.html": "<h1>Total: NaN</h1>" });
  const config = site.read("statecraft.config.mts");
  const { child, done, printed } = startWatch(t, site);
  const address = /Report: (\S+)/.exec(await printed(/Captured 2 of them/))![1]!;
  const page = await (await launch(t)).newPage();
  await page.goto(`${address}#cell-two.success.small.light`);

  await t.test("a save captures what changed, and an open report follows and keeps its place", async () => {
    assert.match(await page.innerText("#inspector"), /NaN/);
    site.write({ "two.html": "<h1>Total: undefined</h1><p>Two</p>" });
    assert.match(await printed(/Captured 1 of them/), /Saved: two\.html[^]*1 cell: \/two changed/);
    await page.locator("#inspector", { hasText: '"undefined"' }).waitFor();
  });

  await t.test("flagged cells come first, with what is fixed and what is new", async () => {
    site.write({
      "shell.html": "<p>Shop</p>",
      "one.html": "<h2>[object Object]</h2>",
      "two.html": "<h1>Total: 3</h1>",
    });
    assert.match(
      await printed(/Captured 2 of them/),
      /fixed two\/success small light +leaked-value[^]*new +one\/success small light +leaked-value/,
    );
  });

  await t.test("a save during a run restarts it", async () => {
    holds = true;
    site.write({ "one.html": '<script src="/slow.js"></script>' });
    await until(() => held > 0);
    site.write({ "one.html": "<h1>One again</h1>" });
    assert.doesNotMatch(await printed(/Captured 1 of them/), /NAVIGATION_FAILED|Error/);
    assert.deepEqual(site.report().causes, []);
  });

  await t.test("a broken config and a restarting server are only messages", async () => {
    site.write({ "statecraft.config.mts": "export default {" });
    await printed(/Error CONFIG_\w+[^]*Waiting for a save/);
    site.write({ "statecraft.config.mts": config });
    await printed(/Captured 0 of them/);
    app.stop();
    await printed(/stopped answering/);
    site.write({ "one.html": "<h1>NaN</h1>" });
    await printed(/Waiting for the app/);
    app.server.listen(app.port, "127.0.0.1");
    assert.match(await printed(/Captured 1 of them/), /new +one\/success/);
  });

  await t.test("a build that ends 6 s after the save is captured", async () => {
    site.write({ "source.txt": "Edited" });
    await printed(/Saved: source\.txt[^]*Captured 0 of them/);
    await sleep(6000);
    built = "<p>Total: undefined</p>";
    assert.match(await printed(/Captured 2 of them/), /new +two\/success small light +leaked-value/);
  });

  await t.test("its server gives the report to its own page, and nothing else to anyone", async () => {
    const { pathname, port } = new URL(address);
    const statusOf = async (path, headers = {}) => {
      const [response] = await once(http.get({ host: "127.0.0.1", port, path, headers, agent: false }), "response");
      return response.resume().statusCode;
    };
    const root = pathname.replace("report/index.html", "");
    for (const path of [pathname, `${root}artifacts/one/success/small-light.png`])
      assert.equal(await statusOf(path), 200);
    for (const path of [
      "/report/index.html",
      `${root}report/records.json`,
      `${root}../one.html`,
      `${root}artifacts/../../one.html`,
    ])
      assert.equal(await statusOf(path), 404, path);
    for (const headers of [{ host: "other.test" }, { origin: "http://other.test" }, { "sec-fetch-site": "same-site" }])
      assert.equal(await statusOf(pathname, headers), 403);
  });

  child.kill("SIGINT");
  const { code } = await done;
  if (process.platform !== "win32") assert.equal(code, 130);
});
