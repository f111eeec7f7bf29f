import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { html, serve } from "../support/app.js";
import { casesProject, until } from "../support/project.js";
import { script } from "../support/shows.js";
import { send } from "../support/warm-scanner.js";
import { startWatch } from "../support/watch.js";

const CONFIG = { workers: 1, checks: { "not-found": "off" } };
const ROUND_END = /Captured \d of them/;

/** The lines that tell of one cell each, as their status and check. */
const newsIn = (text: string) =>
  Array.from(text.matchAll(/^(new|known|fixed) +one\/success small light +(\S+)/gm), ([, ...words]) => words.join(" "));

test("watch tells known findings from new ones as a scan does", async (t) => {
  const total = (name) => `<p class="${name}">Your total is NaN</p>`;
  const { url } = await serve(t, { "*": send("text/html", () => html(`<h1>Cart</h1>${site.read("page.html")}`)) });
  const site = casesProject(t, url, { one: {} }, CONFIG).write({ "page.html": total("total") });
  await site.scan();
  assert.equal((await site.run(["approve", "--findings"])).code, 0);
  const { child, done, printed } = startWatch(t, site, ["--fail-on-new"]);
  const save = (page: string) => (site.write({ "page.html": page }), printed(/Captured 1 of them/));
  assert.match(await printed(ROUND_END), /Known:[^]*0 new causes, 1 known, 0 fixed/);

  const refactored = await save(`<div>${total("sum")}</div>`);
  assert.deepEqual(newsIn(refactored), [], refactored);
  assert.match(refactored, /0 new causes, 1 known/);

  const mended = await save("<p>Your total is 3</p>");
  assert.deepEqual(newsIn(mended), ["fixed leaked-value"], mended);
  assert.match(mended, /Fixed:[^]*0 new causes, 0 known, 1 fixed/);

  const back = await save(total("total"));
  assert.deepEqual(newsIn(back), ["known leaked-value"], back);

  const worse = await save(`${total("total")}<h2>Sold by [object Object]</h2>`);
  assert.deepEqual(newsIn(worse), ["new leaked-value"], worse);
  assert.match(worse, /1 new cause, 1 known, 0 fixed/);
  child.kill();
  await done;
  assert.match((await site.scan(["--fail-on-new"])).stderr, /1 new cause, 1 known, 0 fixed/);
});

test("between rounds, watch repeats only reads, and waits for an answer that holds", async (t) => {
  let [posts, looks, isBuilt] = [0, 0, false];
  const { url } = await serve(t, {
    "/one": script('await fetch("/search", { method: "POST" }); await (await fetch("/now")).text(); show("Fine")'),
    "/search": (_, response) => (posts++, response.end()),
    "/now": (_, response) => (looks++, response.end(randomUUID())),
    "/broken": (_, response) =>
      response.writeHead(isBuilt ? 200 : 500, { "content-type": "text/html" }).end(html("<h1>Orders</h1>")),
  });
  const site = casesProject(t, url, { one: {}, broken: {} }, CONFIG);
  const { printed } = startWatch(t, site);
  await printed(ROUND_END);
  assert.equal(site.report().executions[1]!.status, "failed");
  const before = { posts, looks };
  await until(() => looks >= before.looks + 4);
  assert.equal(posts, before.posts);

  isBuilt = true;
  assert.match(await printed(ROUND_END), /fixed broken\/success/);
});
