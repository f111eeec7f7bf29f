// tRPC 10 cannot be installed beside 11, since its client imports the server's package by name. So these are the
// bytes that version 10.45 sends, and the way in which its streaming client reads them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mockedFetch } from "../support/mocked-fetch.js";

const RESULTS = { me: { name: "Ada" }, "user.list": { items: [{ id: 1, name: "Ash Grove" }], total: 1 } };

/** It answers in the order in which its procedures finish: here, the last first. */
async function server({ url }: Request) {
  const names = new URL(url).pathname.slice("/trpc/".length).split(",");
  const members = names.map((name, call) => `"${call}":${JSON.stringify({ result: { data: RESULTS[name] } })}\n`);
  return new Response(`{${members.toReversed().join(",")}}`, { headers: { "content-type": "application/json" } });
}

async function load(mock) {
  const fetch = mockedFetch([{ operation: "user.list", ...mock }], server);
  const headers = { "trpc-batch-mode": "stream" };
  const response = await fetch("http://app.test/trpc/user.list,me?batch=1&input={}", { headers });
  const lines = new TextDecoder().decode((await response.body!.getReader().read()).value).split("\n");
  const envelopes: any[] = [];
  for (const line of lines.filter((text) => text && text !== "}"))
    envelopes[Number(line.slice(2, line.indexOf(":") - 1))] = JSON.parse(line.slice(line.indexOf(":") + 1));
  assert.deepEqual(envelopes[1], { result: { data: RESULTS.me } });
  return envelopes[0];
}

test("in tRPC 10's streamed batch, one call is failed, held or changed, and the session stays real", async () => {
  assert.equal((await load({ status: 500 })).error.data.code, "INTERNAL_SERVER_ERROR");
  assert.equal(await load({ pending: true }), undefined);
  assert.deepEqual((await load({ json: [] })).result.data, []);
  assert.deepEqual((await load({ live: { change: "empty" } })).result.data, { items: [], total: 0 });
});
