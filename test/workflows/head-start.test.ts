import assert from "node:assert/strict";
import { test } from "node:test";
import { html, json, serve } from "../support/app.js";
import { assertPassed, project } from "../support/project.js";
import { ITEMS, list } from "../support/shows.js";

test("a route is captured while discovery still waits for another, unless it may write", async (t) => {
  let release;
  const isCaptured = new Promise((resolve) => (release = resolve));
  const order: string[] = [];
  // Only a cell has the dark theme.
  const page = (body) => (request, response) => {
    if (request.headers.cookie?.includes("dark")) order.push(request.url);
    if (order.includes("/quick")) release();
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(html(`<style>:root { color-scheme: light dark }</style>${body}`));
  };
  const app = await serve(t, {
    "/writes": page("<h1>Writes</h1>"),
    "/quick": page("<h1>Quick</h1>"),
    "/slow": page(list("/api/items")),
    "/api/items": (request, response) => isCaptured.then(() => json(ITEMS)(request, response)),
  });
  const site = project(t).configure({
    baseURL: app.url,
    workers: 2,
    themes: ["light", { id: "dark", cookies: { mode: "dark" } }],
    routes: [
      { id: "writes", path: "/writes", writes: "allow" },
      { id: "slow", path: "/slow", states: [{ id: "empty", derive: "empty" }] },
      { id: "quick", path: "/quick" },
    ],
  });
  const { executions } = (await site.scan()).report;
  assertPassed(...executions);
  assert.deepEqual(
    executions.map(({ routeId }) => routeId),
    ["writes", "writes", "slow", "slow", "quick", "quick"],
  );
  assert.deepEqual([order[0], order.length], ["/quick", 3]);
});
