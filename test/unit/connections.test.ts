import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptsConnections } from "../../src/shared/connections.js";
import { serve } from "../support/app.js";

test("a server is found although this thread is busy for longer than the wait", async (t) => {
  const { url } = await serve(t);
  const asking = acceptsConnections(url);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
  assert.equal(await asking, true);
});
