import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createTRPCClient, httpBatchLink, httpBatchStreamLink, httpLink } from "@trpc/client";
import { initTRPC } from "@trpc/server";
import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import * as devalue from "devalue";
import superjson from "superjson";
import { mockedFetch } from "../support/mocked-fetch.js";

const TRANSFORMERS = {
  "no transformer": undefined,
  superjson,
  devalue: { serialize: devalue.stringify, deserialize: devalue.parse },
};

function connect(link, transformer, mocks, options = {}) {
  const since = transformer ? new Date(0) : "1970";
  const ran: string[] = [];
  const { router, procedure } = initTRPC.create({ transformer });
  const logged = procedure.input((input) => input).use(({ path, next }) => (ran.push(path), next()));
  const api = router({
    me: logged.query(() => ({ name: "Ada", since })),
    user: router({
      list: logged.query(({ input }) => ({ items: [{ id: 1, name: "Ash Grove", since }], total: 1, input })),
      ban: logged.mutation(() => "banned"),
      ping: logged.mutation(() => "pong"),
    }),
  });
  const fetch = mockedFetch(mocks, (req) =>
    fetchRequestHandler({ endpoint: "/api/trpc", req, router: api, allowMethodOverride: true }),
  );
  const client: any = createTRPCClient({
    links: [link({ url: "http://app.test/api/trpc", transformer, fetch, ...options })],
  });
  const load = () => Promise.allSettled([client.user.list.query({ page: 2 }), client.me.query()]) as Promise<any[]>;
  return { client, load, ran, since };
}

for (const link of [httpLink, httpBatchLink, httpBatchStreamLink]) {
  for (const [name, transformer] of Object.entries(TRANSFORMERS)) {
    test(`${link.name} with ${name}: one procedure is mocked, and the one beside it stays real`, async () => {
      async function listWith(mock, options?) {
        const { load, ran, since } = connect(link, transformer, [{ operation: "user.list", ...mock }], options);
        const [list, me] = await load();
        assert.deepEqual({ ...me.value }, { name: "Ada", since });
        return { ...list, value: structuredClone(list.value), ran, since };
      }
      const failed = await listWith({ status: 403 });
      assert.deepEqual([failed.reason.data.code, failed.ran], ["FORBIDDEN", ["me"]]);
      assert.deepEqual((await listWith({ json: [{ name: "Mine" }] })).value, [{ name: "Mine" }]);
      assert.deepEqual((await listWith({ json: [] }, { methodOverride: "POST" })).value, []);
      assert.deepEqual((await listWith({ live: { change: "empty" } })).value, {
        items: [],
        total: 0,
        input: { page: 2 },
      });
      const long = await listWith({ live: { change: "lengthen", paths: [".items.name"] } });
      assert.match(long.value.items[0].name, /^Ash Grove .*\w{40}$/);
      assert.deepEqual(long.value.items[0].since, long.since);
    });
  }

  test(`${link.name}: a mocked mutation never reaches the server`, async () => {
    const { client, ran } = connect(link, superjson, [{ operation: "user.ban", json: "mocked" }]);
    assert.deepEqual(await Promise.all([client.user.ban.mutate(1), client.user.ping.mutate(2)]), ["mocked", "pong"]);
    assert.deepEqual(ran, ["user.ping"]);
  });
}

test("a streamed batch answers the session while its list is held", async () => {
  const { client } = connect(httpBatchStreamLink, superjson, [{ operation: "user.list", pending: true }]);
  const list = client.user.list.query().catch(() => "failed");
  assert.equal((await client.me.query()).name, "Ada");
  assert.equal(await Promise.race([list, nextTurn("held")]), "held");
});
