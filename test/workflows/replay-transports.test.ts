// Each way of getting data, with its real library where it has one: a replay shows what a live scan does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { initTRPC } from "@trpc/server";
import { createHTTPHandler } from "@trpc/server/adapters/standalone";
import { buildSync } from "esbuild";
import { buildSchema } from "graphql";
import { useServer } from "graphql-ws/use/ws";
import { Server } from "socket.io";
import superjson from "superjson";
import { WebSocketServer } from "ws";
import { serve } from "../support/app.js";
import { api, assertReplaysAsLive, frontAndBack, recordingOf, showing } from "../support/back-end.js";
import { assertFailed, assertPassed, project, ROOT } from "../support/project.js";

const ORDERS = ["Ash Grove", "Birch Lane", "Cedar Court"].map((name, index) => ({ id: index + 1, name }));
const LIST = `const list = (orders) => (orders.length ? orders.forEach(({ name }) => show(name)) : show("No orders yet."));`;
const script = (code) => (_, response) => response.setHeader("content-type", "text/javascript").end(code);
const page = (code) => showing(`const lib = await import("/lib.js"); ${LIST} ${code}`);
const html = (body: () => string) => (_, response) => response.setHeader("content-type", "text/html").end(body());

const LIBRARIES = script(
  buildSync({
    stdin: {
      contents: `export { createTRPCClient, httpBatchLink, httpBatchStreamLink } from "@trpc/client";
        export { default as superjson } from "superjson"; export { createClient } from "graphql-ws"; export { io } from "socket.io-client";`,
      resolveDir: ROOT,
    },
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles[0]!.text,
);

const derived = (...states) => [{ id: "success" }, ...states.map((derive) => ({ id: derive, derive }))];
const textsOf = (app) => Object.values(recordingOf(app)).join();

test("tRPC and GraphQL: derived and partial states, and batches that an edit has regrouped", async (t) => {
  const { router, procedure } = initTRPC.create({ transformer: superjson });
  const calls = {
    orders: procedure.input((input) => input).query(() => ORDERS),
    news: procedure.query(() => [
      { id: 9, name: "Open on Sunday", at: new Date(0) },
      { id: 10, name: "New stock", at: new Date(1) },
    ]),
  };
  const handler = createHTTPHandler({ router: router(calls), basePath: "/api/trpc/" });
  let order = ["client.orders.query({ page: 1 })", "client.news.query()"];
  const trpcPage = (link) =>
    html(() =>
      page(`const client = lib.createTRPCClient({ links: [lib.${link}({ url: "/api/trpc", transformer: lib.superjson })] });
      for (const { value } of await Promise.allSettled([${order.join()}])) value ? list(value) : show("Something went wrong.");`),
    );
  const { front, passed, switchOff } = await frontAndBack(
    t,
    {
      "/lib.js": LIBRARIES,
      "/batch": trpcPage("httpBatchLink"),
      "/stream": trpcPage("httpBatchStreamLink"),
      "/graphql": page(`const panel = async (title, loading) => {
          const items = await loading.catch(() => {});
          return "<section><h2>" + title + "</h2>" + (items ? items.map(({ name }) => "<p>" + name).join("") || "None yet." : "Something went wrong.") + "</section>";
        };
        const orders = post("/api/graphql", [{ query: "query Orders { orders { name } }" }]).then(([{ data }]) => data.orders);
        const panels = await Promise.all([panel("Orders", orders), panel("News", get("/api/news").then(({ news }) => news))]);
        document.body.insertAdjacentHTML("beforeend", panels.join(""));`),
    },
    {
      "/api/graphql": api(() => [{ data: { orders: ORDERS } }]),
      "/api/news": api(() => ({ news: [{ name: "Open on Sunday" }, { name: "Fresh bread daily" }] })),
      "*": handler,
    },
  );
  const routes = ["batch", "stream", "graphql"].map((id) => ({
    id,
    path: `/${id}`,
    states: derived("empty", "error", ...(id === "graphql" ? ["partial"] : [])),
  }));
  const app = project(t).configure({ baseURL: front.url, routes });
  const { replay } = await assertReplaysAsLive(app, switchOff);
  assertPassed(...replay.report.executions);
  assert.equal(replay.report.executions.length, 11, replay.stderr);

  order = order.toReversed();
  const regrouped = await app.scan(["--replay", "--state", "success"]);
  assertPassed(...regrouped.report.executions);
  assert.deepEqual(app.picture(regrouped.cells.batch).data, app.picture(regrouped.cells.stream).data);
  order = ["client.orders.query({ page: 2 })"];
  assertFailed((await app.scan(["--replay", "--state", "success"])).cells.stream, "NOT_RECORDED", /trpc\/orders/);
  assert.deepEqual(passed, []);
});

test("streams that stay open, sockets, and workers", async (t) => {
  const open = (type, text) => (_, response) =>
    response.writeHead(200, { "content-type": type, "access-control-allow-origin": "*" }).write(text);
  const back = await serve(t, {
    "/events": open("text/event-stream", `event: orders\nid: 7\ndata: ${JSON.stringify({ orders: ORDERS })}\n\n`),
    "/lines": open("application/x-ndjson", `${JSON.stringify({ orders: ORDERS })}\n`),
    "/orders": api(({ response }) => (response.setHeader("access-control-allow-origin", "*"), ORDERS)),
  });
  const [plain, subscriptions] = [new WebSocketServer({ noServer: true }), new WebSocketServer({ noServer: true })];
  const io = new Server(back.server, { cors: { origin: "*" }, destroyUpgrade: false });
  back.server.on("upgrade", (request, socket, head) => {
    const server = { "/plain": plain, "/graphql": subscriptions }[request.url!];
    server?.handleUpgrade(request, socket, head, (own) => server.emit("connection", own, request));
  });
  plain.on("connection", (socket) => {
    socket.send(Buffer.from([255, 254, 7]));
    socket.on("message", (data: Buffer) =>
      socket.send(JSON.stringify({ ref: JSON.parse(String(data)).ref, orders: ORDERS })),
    );
  });
  useServer(
    {
      schema: buildSchema("type Order { name: String } type Query { orders: [Order] }"),
      roots: { query: { orders: ORDERS } },
    },
    subscriptions,
  );
  io.on(
    "connection",
    (socket) => socket.emit("greeting", "Welcome").valueOf() && socket.on("orders", (answer) => answer(ORDERS)),
  );
  const stop = () => (
    back.stop(),
    void io.close(),
    [plain, subscriptions].forEach(({ clients }) => clients.forEach((each) => each.terminate()))
  );
  t.after(stop);
  const ws = back.url.replace("http", "ws");
  const pages = {
    events: page(`const source = new EventSource("${back.url}/events"); source.onerror = () => show("Lost");
      source.addEventListener("orders", ({ data, lastEventId }) => (list(JSON.parse(data).orders), show("Up to " + lastEventId)));`),
    lines:
      page(`const reader = (await fetch("${back.url}/lines")).body.pipeThrough(new TextDecoderStream()).getReader();
      list(JSON.parse((await reader.read()).value).orders); await reader.read(); show("Lost");`),
    socket:
      page(`const socket = Object.assign(new WebSocket("${ws}/plain"), { binaryType: "arraybuffer" }); const ref = crypto.randomUUID();
      socket.onopen = () => socket.send(JSON.stringify({ want: "orders", ref })); socket.onclose = () => show("Lost");
      socket.onmessage = ({ data }) => typeof data !== "string" ? show("Bytes " + new Uint8Array(data)) : JSON.parse(data).ref === ref && list(JSON.parse(data).orders);`),
    "graphql-ws": page(
      `for await (const { data } of lib.createClient({ url: "${ws}/graphql" }).iterate({ query: "{ orders { name } }" })) list(data.orders);`,
    ),
    "socket-io": page(`const socket = lib.io("${back.url}"); socket.on("disconnect", () => show("Lost"));
      socket.on("greeting", (text) => (show(text), socket.emit("orders", list)));`),
    worker: page(`new Worker("/worker.js").onmessage = ({ data }) => list(data);`),
    "service-worker": page(`await navigator.serviceWorker.register("/sw.js");
      if (!navigator.serviceWorker.controller) await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
      list(await get("${back.url}/orders"));`),
  };
  const front = await serve(t, {
    "/lib.js": LIBRARIES,
    "/worker.js": script(
      `const xhr = new XMLHttpRequest(); xhr.open("GET", "${back.url}/orders", false); xhr.send(); postMessage(JSON.parse(xhr.response));`,
    ),
    "/sw.js": script(
      `onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request));`,
    ),
    ...Object.fromEntries(Object.entries(pages).map(([id, body]) => [`/${id}`, body])),
  });
  const routes = Object.keys(pages).map((id) => ({
    id,
    path: `/${id}`,
    states: [
      { id: "success", ready: "text=Cedar Court" },
      ...(["events", "lines", "graphql-ws"].includes(id) ? derived("empty", "long-content").slice(1) : []),
    ],
  }));
  const app = project(t).configure({ baseURL: front.url, routes });
  const { replay } = await assertReplaysAsLive(app, stop);
  assertPassed(...replay.report.executions);
  assert.ok(replay.report.executions.length >= 11, replay.stderr);
});

test("the back end's and third parties' pictures are kept, and the app's own files stay live", async (t) => {
  const svg = (colour) => (_, response) =>
    response
      .setHeader("content-type", "image/svg+xml")
      .end(
        `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="${colour}"/></svg>`,
      );
  const cdn = await serve(t, {
    "/theme.css": (_, response) => response.setHeader("content-type", "text/css").end("h1 { color: teal }"),
  });
  const app = project(t, { "public/locales/en.json": '{"title":"Before"}' });
  const { front, passed, switchOff } = await frontAndBack(
    t,
    {
      "/logo.svg": svg("navy"),
      "/locales/en.json": (_, response) => response.end(app.read("public/locales/en.json")),
      "/": `<link rel="stylesheet" href="http://cdn.test:${cdn.port}/theme.css"><img src="/logo.svg" alt="">${showing(`
        const { id } = await get("/api/me"); show((await get("/locales/en.json")).title);
        show(await (await fetch("/api/note")).text());
        show(new TextDecoder("latin1").decode(await (await fetch("/api/old")).arrayBuffer()));
        document.body.append(Object.assign(new Image(), { src: "/api/avatar/" + id }));`)}`,
    },
    {
      "/api/me": api(() => ({ id: 7 })),
      "/api/avatar/7": svg("gold"),
      "/api/note": (_, response) => response.setHeader("content-type", "text/csv").end("Zoë €"),
      "/api/old": (_, response) =>
        response.setHeader("content-type", "text/plain; charset=ISO-8859-1").end("Müller", "latin1"),
    },
  );
  const states = [{ id: "success" }];
  const config = {
    baseURL: front.url,
    browser: { args: ["--host-resolver-rules=MAP cdn.test 127.0.0.1"] },
    routes: [{ id: "home", path: "/", states }],
  };
  app.configure(config);
  await assertReplaysAsLive(app, () => (switchOff(), cdn.stop()));
  assert.match(textsOf(app), /teal[^]*gold|gold[^]*teal/);
  assert.doesNotMatch(textsOf(app), /navy|Before/);
  app.write({ "public/locales/en.json": '{"title":"After"}' }).configure({
    ...config,
    replay: true,
    routes: [{ id: "home", path: "/", states: [{ id: "success", ready: "text=After" }] }],
  });
  assertPassed((await app.scan()).cells.home);
  assert.deepEqual(passed, []);
});

const SERVER = `import http from "node:http";
http.createServer(async (request, response) => {
  if (request.url !== "/orders") return response.end("Up");
  const since = new Date(Date.now() - 864e5).toISOString();
  const answer = await fetch(process.env.API + "/orders?since=" + since, { headers: { authorization: "Bearer " + process.env.API_KEY } });
  const orders = answer.ok ? await answer.json() : undefined;
  const items = orders?.map(({ name }) => "<li>" + name) ?? ["The orders could not be loaded."];
  response.setHeader("content-type", "text/html").end("<h1>Orders of " + new Date().getFullYear() + "</h1><ul>" + (items.join("") || "No orders yet.") + "</ul>");
}).listen(process.env.PORT, "127.0.0.1");`;

test("the server's fetches under interceptFetch, on the recording's date", async (t) => {
  const back = await serve(t, {
    "/orders": api(({ headers }) => ORDERS.map((order) => ({ ...order, by: headers.authorization }))),
  });
  const free = await serve(t);
  free.stop();
  const env = { API: back.url, PORT: String(free.port), API_KEY: "k3y-of-the-server-0123456789" };
  const config = { baseURL: free.url, webServer: { command: "node server.mjs", env, interceptFetch: true } };
  const app = project(t, { "server.mjs": SERVER }).configure({
    ...config,
    routes: [{ id: "orders", path: "/orders", states: derived("empty", "error") }],
  });
  const { replay } = await assertReplaysAsLive(app, back.stop);
  assertPassed(...replay.report.executions);
  assert.equal(replay.report.executions.length, 3, replay.stderr);
  assert.ok(!textsOf(app).includes(env.API_KEY));

  await app.scan(["--replay", "--changed"]);
  assert.ok((await app.scan(["--replay", "--changed"])).report.executions.every(({ capturedAt }) => capturedAt));

  const har = "statecraft/recording/orders.har";
  app.write({ [har]: app.read(har).replace(/"startedDateTime": "2\d{3}/, '"startedDateTime": "2019') });
  app.configure({
    ...config,
    routes: [{ id: "orders", path: "/orders", states: [{ id: "success", ready: "text=Orders of 2019" }] }],
  });
  assertPassed((await app.scan(["--replay"])).cells.orders);
});
