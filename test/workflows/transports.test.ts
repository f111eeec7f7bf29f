import assert from "node:assert/strict";
import { test } from "node:test";
import { initTRPC } from "@trpc/server";
import { createHTTPHandler } from "@trpc/server/adapters/standalone";
import { buildSync } from "esbuild";
import superjson from "superjson";
import { WebSocketServer } from "ws";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed, ROOT } from "../support/project.js";
import {
  assertAllShown,
  derivingProject,
  ITEMS,
  javascript,
  later,
  list,
  script,
  showsProject,
} from "../support/shows.js";

const SHOWS = { loading: /^Loading…$/, empty: /^No items$/, error: /^Failed$/, "long-content": /^Desk lamp .*\w{40}$/ };
const SHOW_LIST =
  'const showList = (items) => show(items.map((item) => item.name).join() || "No items"); show("Loading…");';

const stream = (type, text) => (_, response) => void response.writeHead(200, { "content-type": type }).write(text);

async function streamingApp(t) {
  const app = await serve(t, {
    "/events": script(`${SHOW_LIST} const source = new EventSource("/api/events");
      source.addEventListener("items", (event) => showList(JSON.parse(event.data))); source.onerror = () => show("Failed");`),
    "/api/events": later(
      300,
      stream("text/event-stream", `: hello\n\nevent: items\ndata: ${JSON.stringify(ITEMS)}\n\n`),
    ),
    "/socket": script(`${SHOW_LIST} const socket = new WebSocket("/api/socket");
      socket.onopen = () => socket instanceof WebSocket && socket.send("list"); socket.onerror = () => show("Failed");
      socket.onmessage = (event) => { const { items } = JSON.parse(event.data); if (items) showList(items); };`),
    "/lines": script(`${SHOW_LIST} const response = await fetch("/api/lines"); const items = [];
      if (!response.ok) show("Failed");
      else for await (const text of response.body.pipeThrough(new TextDecoderStream()))
        for (const line of text.trim().split("\\n").map((part) => JSON.parse(part))) line.done ? showList(items) : items.push(line);`),
    "/api/lines": stream("application/x-ndjson", `${JSON.stringify(ITEMS[0])}\n{"done":true}\n`),
    "/counted": `${list("/api/items")}<p id="count"></p><script>
      new WebSocket("/api/counts").onmessage = (event) => (count.textContent = JSON.parse(event.data).stats.total + " in all")</script>`,
    "/api/items": json(ITEMS),
  });
  new WebSocketServer({ server: app.server }).on("connection", (socket) => {
    t.after(() => socket.terminate());
    socket.send(JSON.stringify({ stats: { total: 1 } }));
    socket.on("message", () => socket.send(JSON.stringify({ items: ITEMS })));
  });
  return app;
}

test("events, sockets and lines of JSON are held, failed, emptied and lengthened", async (t) => {
  const { url } = await streamingApp(t);
  assertAllShown((await derivingProject(t, url, ["/events", "/socket", "/lines"], SHOWS).scan()).report);
});

test("declared mocks answer streams, and pushed counts do not refill an empty page", async (t) => {
  const { url } = await streamingApp(t);
  const mine = [{ name: "Mine" }];
  const { unused, ...cells } = (
    await showsProject(
      t,
      url,
      {
        events: {
          mocks: [{ url: "/api/events", body: `event: items\ndata: ${JSON.stringify(mine)}\n\n` }],
          shows: /^Mine$/,
        },
        socket: { mocks: [{ url: `${url.replace("http", "ws")}/api/socket`, json: { items: mine } }], shows: /^Mine$/ },
        dropped: { path: "/socket", mocks: [{ url: "/api/socket", abort: true }], shows: /^Failed$/ },
        passed: { path: "/socket", mocks: [{ operation: "Other", status: 500, optional: true }], shows: /^Desk lamp$/ },
        lines: { mocks: [{ url: "/api/lines", body: '{"name":"Mine"}\n{"done":true}\n' }], shows: /^Mine$/ },
        counted: { derive: "empty", shows: /^No items\s+0 in all$/ },
        unused: { path: "/socket", mocks: [{ url: "/api/sockets", status: 500 }] },
      },
      { timeouts: { readiness: 4000 } },
    ).scan()
  ).cells;
  assertPassed(...Object.values(cells));
  assertFailed(unused, "MOCK_UNUSED", /WebSocket ws:.*\/api\/socket/);
});

test("a tRPC batch is split, so the list has its states and the session beside it stays real", async (t) => {
  const { router, procedure } = initTRPC.create({ transformer: superjson });
  const api = router({
    principal: procedure.query(() => ({ since: new Date(0) })),
    user: router({ list: procedure.query(() => [{ ...ITEMS[0], at: new Date(0) }]) }),
  });
  const contents = `import * as trpc from "@trpc/client"; import transformer from "superjson";
    export const connect = (link) => trpc.createTRPCClient({ links: [trpc[link]({ url: "/rpc", transformer })] });`;
  const [bundle] = buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const page = (link) =>
    script(`${SHOW_LIST} const client = (await import("/client.js")).connect("${link}");
      const [session, items] = [client.principal.query(), client.user.list.query().catch(() => {})];
      if (!(await session.catch(() => {}))) document.body.innerHTML = '<input type="password">';
      else if ((await items)?.every(({ at }) => at instanceof Date)) showList(await items);
      else show("Failed");`);
  const app = await serve(t, {
    "/batch": page("httpBatchLink"),
    "/stream": page("httpBatchStreamLink"),
    "/client.js": javascript(bundle!.text),
    "*": createHTTPHandler({ router: api, basePath: "/rpc/" }),
  });
  const { report } = await derivingProject(t, app.url, ["/batch", "/stream"], SHOWS).scan();
  assertAllShown(report);
  assert.deepEqual(
    report
      .requests!.filter(({ routeId }) => routeId === "batch")
      .map(({ operation, treatedAs }) => `${operation} ${treatedAs}`),
    ["principal real", "user.list data"],
  );
});
