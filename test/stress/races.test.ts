import assert from "node:assert/strict";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertPassed, casesProject } from "../support/project.js";
import { ITEMS, javascript, later, script, showsProject } from "../support/shows.js";

test("on a busy machine, no worker runs ahead of its set-up", async (t) => {
  const app = await serve(t, {
    "/shared": script('show("Items"); new SharedWorker("/shared.js").port.onmessage = ({ data }) => show(data)'),
    "/shared.js": javascript(`onconnect = async ({ ports: [port] }) => {
      Array.from({ length: 2e6 }, () => ({}));
      port.postMessage((await (await fetch("/api/items")).json())[0].name);
    }`),
    "/api/items": later(300, json(ITEMS)),
  });
  const cases = Array.from({ length: 40 }, (_, n) => [`page-${n}`, { path: `/shared?${n}`, shows: /Desk lamp/ }]);
  const { report } = await showsProject(t, app.url, Object.fromEntries(cases)).scan(["--workers", "6"]);
  assertPassed(...report.executions);
});

test("a page that moves on while it settles is judged by its last document", async (t) => {
  const app = await serve(t, {
    "/moves": script(`const answer = await fetch("/api/items");
      if (answer.ok) show((await answer.json())[0].name); else location.assign("/failed")`),
    "/failed": "<h1>Something went wrong</h1><p>Try again later.</p>",
    "/api/items": json(ITEMS),
  });
  const cases = Array.from({ length: 40 }, (_, n) => [`page-${n}`, { path: `/moves?${n}`, derive: "error" }]);
  const { report } = await casesProject(t, app.url, Object.fromEntries(cases)).scan(["--workers", "4"]);
  assertPassed(...report.executions);
  assert.deepEqual(report.causes, []);
});
