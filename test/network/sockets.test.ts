// What the real clients send, against what counts as a read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HubConnectionBuilder, LogLevel } from "@microsoft/signalr";
import { createWSClient } from "@trpc/client";
import { ConvexClient } from "convex/browser";
import { anyApi } from "convex/server";
import { createClient } from "graphql-ws";
import { Socket } from "phoenix";
import { Server } from "socket.io";
import { io } from "socket.io-client";
import { WebSocket, WebSocketServer } from "ws";
import { classify } from "../../workers/network/classify.js";
import { json, serve } from "../support/app.js";
import { until } from "../support/project.js";

const accessOf = (request) =>
  classify({ headers: {}, ...request }, { include: [], basePath: "", pages: [], isFetched: () => false });
const ofMessage = (url, body, protocol = "") =>
  accessOf({ url, body, method: "SEND", type: "websocket", headers: { "sec-websocket-protocol": protocol } });

/** `assertOnlyWrite` waits for a message with each of the words, and wants all to be reads but the one with "take". */
async function listen(t, answer: (text: string) => string | false = () => false, pages = {}) {
  const app = await serve(t, pages);
  const sent: { text: string; access: string }[] = [];
  const sockets = new WebSocketServer({ server: app.server });
  sockets.on("connection", (socket, { url }) =>
    socket.on("message", (data: Buffer) => {
      const [text, reply] = [data.toString(), answer(data.toString())];
      sent.push({ text, access: ofMessage(app.url + url, text, socket.protocol) });
      if (reply) socket.send(reply);
    }),
  );
  t.after(() => sockets.clients.forEach((socket) => socket.terminate()));
  const heard = (...words) => until(() => words.every((word) => sent.some(({ text }) => text.includes(word))));
  return { ...app, ws: app.url.replace("http", "ws"), sent, heard };
}

function assertOnlyWriteIsHeld(sent) {
  assert.ok(sent.some(({ text }) => text.includes("take")));
  for (const { text, access } of sent) assert.equal(access === "read", !text.includes("take"), text);
}

const SINK = { next() {}, error() {}, complete() {} };

test("graphql-ws", async (t) => {
  const server = await listen(t, (text) => text.includes("connection_init") && '{"type":"connection_ack"}');
  const client = createClient({
    url: server.ws,
    webSocketImpl: WebSocket,
    keepAlive: 10,
    connectionParams: { token: "a" },
  });
  const stop = client.subscribe({ query: "subscription { onMutation { id } } # no mutation" }, SINK);
  client.subscribe({ query: "mutation { take }" }, SINK);
  await server.heard("subscription", "take", "ping");
  stop();
  await server.heard("complete");
  await client.dispose();
  assertOnlyWriteIsHeld(server.sent);
});

test("Convex", async (t) => {
  const server = await listen(t);
  const client = new ConvexClient(server.url, {
    webSocketConstructor: WebSocket as any,
    skipConvexDeploymentUrlCheck: true,
    logger: false,
  });
  client.setAuth(async () => "token");
  client.onUpdate(anyApi.notes!.list as any, {}, () => {});
  void client.mutation(anyApi.notes!.take as any, {});
  void client.action(anyApi.notes!.takeAll as any, {});
  await server.heard("Connect", "Authenticate", "ModifyQuerySet", "Mutation", "Action");
  await client.close();
  assertOnlyWriteIsHeld(server.sent);
});

test("SignalR", async (t) => {
  const offer = {
    negotiateVersion: 1,
    connectionId: "a",
    connectionToken: "b",
    availableTransports: [{ transport: "WebSockets", transferFormats: ["Text"] }],
  };
  const server = await listen(t, (text) => text.includes("protocol") && "{}\u001e", { "/hub/negotiate": json(offer) });
  const client = new HubConnectionBuilder()
    .withUrl(`${server.url}/hub`)
    .withKeepAliveInterval(10)
    .configureLogging(LogLevel.None)
    .build();
  await client.start();
  await client.send("take", 1);
  await server.heard("take", '"type":6');
  await client.stop();
  assertOnlyWriteIsHeld(server.sent);
  assert.equal(accessOf({ url: server.url + server.requests[0], method: "POST", type: "fetch" }), "read");
});

test("tRPC", async (t) => {
  const server = await listen(t);
  const options = {
    keepAlive: { enabled: true, intervalMs: 10, pongTimeoutMs: 60_000 },
    connectionParams: { token: "a" },
  };
  const client = createWSClient({ url: server.ws, WebSocket: WebSocket as any, ...options });
  const same = { serialize: (value) => value, deserialize: (value) => value };
  const call = (id, type, path) =>
    client
      .request({ op: { id, type, path, input: 1 }, transformer: { input: same, output: same } } as any)
      .subscribe({ error() {} });
  const subscription = call(1, "subscription", "notes.onAdd");
  call(2, "query", "notes.list");
  await server.heard("connectionParams", "onAdd", "notes.list", "PING");
  subscription.unsubscribe();
  await server.heard("subscription.stop");
  call(3, "mutation", "notes.take");
  await server.heard("take");
  void client.close();
  assertOnlyWriteIsHeld(server.sent);
});

test("Phoenix", async (t) => {
  const joined = (text) =>
    JSON.stringify([...JSON.parse(text).slice(0, 3), "phx_reply", { status: "ok", response: {} }]);
  const server = await listen(t, joined);
  const client = new Socket(server.ws, { transport: WebSocket, heartbeatIntervalMs: 200 });
  client.connect();
  const channel = client.channel("notes");
  channel.join();
  channel.push("take", {});
  await server.heard("phx_join", "take", "heartbeat");
  channel.leave();
  await server.heard("phx_leave");
  client.disconnect();
  assertOnlyWriteIsHeld(server.sent);
});

for (const transport of ["polling", "websocket"])
  test(`Socket.IO by ${transport}`, async (t) => {
    const app = await serve(t);
    const server = new Server(app.server, { pingInterval: 20 });
    const sent: { text: string; access: string }[] = [];
    const url = `${app.url}/socket.io/?EIO=4&transport=${transport}`;
    server.engine.on("connection", (connection) =>
      connection.on("packet", ({ type, data = "" }) => {
        const text = `${["open", "close", "ping", "pong", "message"].indexOf(type)}${data}`;
        const access =
          transport === "polling" ? accessOf({ url, body: text, method: "POST", type: "xhr" }) : ofMessage(url, text);
        sent.push({ text, access });
      }),
    );
    const client = io(app.url, { transports: [transport], auth: { token: "a" } }).emit("take");
    await until(() => ["40", "42", "3"].every((start) => sent.some(({ text }) => text.startsWith(start))));
    client.close();
    await server.close();
    assertOnlyWriteIsHeld(sent);
  });

test("a word of some protocol makes no read of another message", () => {
  const messages = [
    "2",
    "take 1",
    '{"type":"complete","id":7}',
    '{"type":"ping","user":7}',
    '{"type":"Connect","friend":7}',
    '{"type":"subscribe","payload":{"plan":"pro"}}',
    '{"method":"query","params":"DROP TABLE a"}',
    '{"type":6}',
    undefined,
  ];
  assert.deepEqual(
    messages.filter((text) => ofMessage("http://app.test/", text) === "read"),
    [],
  );
  assert.deepEqual(
    ["ping", '{"type":"ping"}'].map((text) => ofMessage("http://app.test/", text)),
    ["read", "read"],
  );
});
