import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { assertFailed, assertPassed, casesProject, until } from "../support/project.js";

test("the page of a thread that had to be ended is closed, and the write that it held is never sent", async (t) => {
  let isClosed = false;
  const app = await serve(t, {
    "/stuck": `<h1>Orders</h1><script>new EventSource("/events")</script>`,
    "/events": (request, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" }).write("data: 1\n\n");
      request.on("close", () => (isClosed = true));
    },
    // The scan goes on only once that page is gone, so the end of the browser is not what closes it.
    "/next": (_, response) =>
      until(() => isClosed).then(() => response.setHeader("content-type", "text/html").end("<h1>Next</h1>")),
  });
  const write = `setTimeout(() => fetch("/api/orders", { method: "DELETE" }), 300)`;
  const hooks = `async assert({ page }) { await page.evaluate(${JSON.stringify(write)}); for (;;); }`;
  const site = casesProject(t, app.url, { stuck: { hooks }, next: {} }, { workers: 1, timeouts: { cell: 8000 } });
  const { cells } = await site.scan();
  assertFailed(cells.stuck, "TIMEOUT", /blocked its thread/);
  assertPassed(cells.next);
  assert.ok(!app.requests.includes("/api/orders"));
});
