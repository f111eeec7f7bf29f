import assert from "node:assert/strict";
import { test } from "node:test";
import { Comparison } from "../../src/pipeline/discover/data/comparison.js";
import { deriveMocks } from "../../src/pipeline/discover/data/derive.js";
import { judgeCalls } from "../../src/pipeline/discover/data/judge.js";
import { mayBeNode } from "../../workers/session/server-reach.js";
import { observed } from "../support/probes.js";

const ORDERS = [{ id: 1, name: "Desk lamp" }];
const NO_EFFECT = {
  leadsToLogin: false,
  waiters: [],
  hidden: [],
  wording: "",
  losesFrame: false,
  changesContent: false,
  goesUnnoticed: true,
};

/** `effects` has what each experiment would show, by "how path". */
async function judge(page, { others = [], effects = {}, isStart = false }: any = {}) {
  const tried = new Set<string>();
  async function run(call, how) {
    const name = `${how} ${call.operation ?? new URL(call.url).pathname}`;
    tried.add(name);
    return { ...NO_EFFECT, ...effects[name] };
  }
  const calls = await judgeCalls(page.calls, new Comparison([page], others, isStart), { here: run, once: run });
  return { calls, roles: calls.map(({ role }) => role), tried: [...tried] };
}

test("a page's own list is data, and what every route asks for is the shell, with no experiment", async () => {
  const shell = { "GET /api/a7": { version: "Release one" }, "GET /api/b8": [{ name: "Team Red" }] };
  const page = observed({ ...shell, "GET /api/orders": ORDERS }, ["Team Red", "nav:Release one", "Desk lamp"]);
  const { roles, tried } = await judge(page, { others: [observed(shell, ["Team Red", "About us"])] });
  assert.deepEqual([roles, tried], [["shell", "shell", "data"], []]);
});

test("names decide nothing that the page has shown", async () => {
  for (const line of [
    "GET /api/settings",
    "GET /api/trpc/user.list",
    'POST /graphql {"query":"query GetUser($id: ID) { user(id: $id) { name } }"}',
  ]) {
    const answer = line.includes("graphql") ? { data: { user: { name: "Desk lamp" } } } : ORDERS;
    assert.deepEqual((await judge(observed({ [line]: answer }, ["Desk lamp"]))).roles, ["data"], line);
  }
  const manifest = { "GET /_nuxt/builds/meta/abc.json": { id: "abc", prerendered: ["/"] } };
  assert.match((await judge(observed(manifest, ["Welcome"]))).calls[0].reason, /same without it/);
});

test("experiments find a session and a gate, whatever they are called", async () => {
  const page = observed(
    { "GET /api/principal": { name: "Ada Byron" }, "GET /api/orders": ORDERS },
    ["Ada Byron", "Desk lamp"],
    { inTurn: true },
  );
  const roleWith = async (effects) => (await judge(page, { effects })).roles;
  assert.deepEqual(await roleWith({ "fail /api/principal": { leadsToLogin: true } }), ["session", "data"]);
  assert.deepEqual(await roleWith({ "hold /api/principal": { waiters: [{}], losesFrame: true } }), ["shell", "data"]);
  assert.deepEqual(await roleWith({ "hold /api/principal": { waiters: [{}] } }), ["data", "data"]);
});

test("a session in a batch is told by the data that it hides, since nothing waits for it", async () => {
  const batch = (session) => ({
    "GET /trpc/konto,tilaukset?batch=1": [session, ORDERS].map((data) => ({ result: { data } })),
  });
  for (const session of [{ nimi: "Ada Byron" }, { tiimit: [{ nimi: "Ada Byron" }] }]) {
    const page = observed(batch(session), ["Ada Byron", "Desk lamp"]);
    const [account, orders] = page.calls;
    const signIn = { hidden: [orders], losesFrame: true, wording: "Kirjaudu" };
    const rolesWith = async (failedOrders) =>
      (await judge(page, { effects: { "fail konto": signIn, "fail tilaukset": failedOrders } })).roles;
    assert.deepEqual(await rolesWith({ wording: "Virhe" }), ["shell", "data"]);
    assert.deepEqual(await rolesWith({ ...signIn, hidden: [account] }), ["data", "data"], "one error for both");
  }
  const page = observed(batch({ id: 7 }), ["Desk lamp"]);
  const others = [observed({ "GET /api/news": [] }, ["News"])];
  const effects = { "fail konto": { leadsToLogin: true } };
  assert.deepEqual((await judge(page, { others, effects })).roles, ["session", "data"], "only this route signs in");
});

test("the session does not bring the page's record because a call in its batch asks for that", () => {
  const line = 'GET /trpc/konto,tilaus?batch=1&input={"1":{"id":"lamp"}}';
  const answer = [{ nimi: "Ada Byron" }, ORDERS[0]].map((data) => ({ result: { data } }));
  const { calls } = observed({ [line]: answer }, ["Ada Byron", "Desk lamp"], { url: "http://h/orders/lamp" });
  assert.deepEqual(
    calls.map(({ isPagesRecord }) => isPagesRecord),
    [false, true],
  );
});

test("a list that other routes ask for too is data where it is the content, though other requests wait for it", async () => {
  const pools = { "GET /api/pools": ORDERS, "GET /api/pools/1/workers": [] };
  const others = [observed(pools, ["Dashboard"]), observed({ "GET /a": {} }, ["A"]), observed({ "GET /b": {} }, ["B"])];
  const effects = { "hold /api/pools": { waiters: [{}], changesContent: "text" } };
  assert.equal((await judge(observed(pools, ["Desk lamp"], { inTurn: true }), { others, effects })).roles[0], "data");
});

test("a list beside every page is the start page's data, and a template is nobody's", async () => {
  const inbox = { "GET /mails": [{ subject: "Lunch today" }, { subject: "Tax papers" }] };
  const view = { "GET /main.html": { raw: { type: "text/html", text: "<p>Welcome home, on port {{port}}</p>" } } };
  const page = observed({ ...inbox, ...view }, ["Lunch today", "Tax papers", "Welcome home, on port 25"]);
  const others = [observed(inbox, ["Lunch today", "Tax papers", "A mail"])];
  assert.deepEqual((await judge(page, { others, isStart: true })).roles, ["data", "other"]);
  assert.deepEqual((await judge(page, { others })).roles, ["shell", "other"]);
});

test("a name breaks a tie", async () => {
  const texts = ["Desk lamp", "Ada Byron", "Deine Bestellungen"];
  const answers = {
    "GET /api/orders": ORDERS,
    "GET /api/me": { name: "Ada Byron" },
    "GET /locales/de.json": { title: texts[2] },
  };
  assert.deepEqual((await judge(observed(answers, texts))).roles, ["data", "shell", "other"]);
});

test("what may be a write is never touched", async () => {
  const persisted = (name) =>
    `POST /graphql {"operationName":"${name}","extensions":{"persistedQuery":{"sha256Hash":"a"}}}`;
  const rolesOf = (lines, answer) =>
    Promise.all(lines.map(async (line) => (await judge(observed({ [line]: answer }, ["Desk lamp"]))).roles[0]));
  const writes = [
    "PUT /api/orders",
    "POST /api/orders/create",
    "POST /collect",
    persisted("MarkSeen"),
    'POST /graphql {"query":"mutation Pay { a }"}',
  ];
  assert.deepEqual(new Set(await rolesOf(writes, { data: { orders: ORDERS } })), new Set(["other"]));
  assert.deepEqual(await rolesOf(['POST /graphql {"doc_id":"7","variables":{}}'], { data: { createOrder: ORDERS } }), [
    "other",
  ]);
  assert.deepEqual(await rolesOf(["POST /api/orders", persisted("Visit")], { data: { ok: true } }), ["other", "other"]);
  const reads = [
    "POST /api/orders",
    "POST /api/orders/search",
    persisted("Orders"),
    'POST /graphql {"doc_id":"7","variables":{}}',
  ];
  assert.deepEqual(new Set(await rolesOf(reads, { data: { orders: ORDERS } })), new Set(["data"]));
});

test("what has no codec is held and failed, and named where it cannot be changed", async () => {
  for (const [line, type, text, format] of [
    ["GET /readme.md", "text/markdown", "# Desk lamp\n\nIt **shines**.", "Markdown"],
    ["GET /rows", "text/html", "<li>Desk lamp</li>", "HTML"],
    ["POST /shop.Orders/ListOrders", "application/grpc-web+proto", "\0\0\0\0\v\n\tDesk lamp", "gRPC-web"],
    ["GET /orders.data", "text/x-script", '[{"_1":2},"name","Desk lamp"]', "React Router"],
  ]) {
    const { calls } = await judge(
      observed({ [line!]: { raw: { type, text } } }, ["Desk lamp"], { url: "http://h/orders" }),
    );
    assert.equal(deriveMocks("loading", calls)[0]?.pending, true, line);
    assert.match((deriveMocks("empty", calls) as any).reason, new RegExp(`comes as ${format}.*held and failed`));
  }
  const { calls } = await judge(
    observed({ "POST /orders": { raw: { type: "text/x-component", text: '0:{"a":1}' } } }, []),
  );
  assert.match((deriveMocks("error", calls) as any).reason, /server action.*data\.include/);
});

test("a request for what the HTML already shows has no loading state", async () => {
  const { calls } = await judge(observed({ "GET /api/orders": ORDERS }, ["Desk lamp"], { html: "<p>Desk lamp</p>" }));
  assert.match((deriveMocks("loading", calls) as any).reason, /arrives with the HTML too/);
  assert.ok(Array.isArray(deriveMocks("empty", calls)));
});

test("only a server that may be Node is told of interceptFetch", () => {
  assert.ok([{ "keep-alive": "timeout=5" }, { "x-powered-by": "Next.js" }, { server: "nginx" }].every(mayBeNode));
  assert.ok(![{}, { server: "gunicorn" }, { server: "nginx", "x-powered-by": "PHP/8.3" }].some(mayBeNode));
});

test("React Router's data is the page's own, with or without a trailing slash", () => {
  const isOwn = (data, page) => !observed({ [`GET ${data}`]: {} }, [], { url: `http://h${page}` }).calls[0].ruling;
  const pairs = { "/_.data": "/", "/_root.data": "/", "/a/_.data?_routes=root": "/a/", "/a.data": "/a" };
  for (const [data, page] of Object.entries(pairs)) assert.ok(isOwn(data, page) && !isOwn(data, "/b"), data);
});

test("a router's data for a linked page is a prefetch", async () => {
  const answers = Object.fromEntries(["/orders", "/team", ""].map((page) => [`GET ${page}/_payload.json`, ORDERS]));
  assert.deepEqual((await judge(observed(answers, ["Desk lamp"], { url: "http://h/orders" }))).roles, [
    "data",
    "other",
    "other",
  ]);
});
