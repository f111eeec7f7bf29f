import assert from "node:assert/strict";
import { test } from "node:test";
import { classify } from "../../workers/network/classify.js";
import { askedIn, bodyFor, recall } from "../../workers/network/memory.js";
import { policy } from "../../workers/network/policy.js";
import { fc } from "../support/properties.js";

const LISTED = {
  include: [],
  basePath: "",
  pages: ["http://app.test/account/delete"],
  isFetched: (url) => url.endsWith("/notes"),
};

function request(line, body?, more = {}) {
  const [method, path] = line.split(" ");
  const text = typeof body === "object" ? JSON.stringify(body) : body;
  return { method, url: `http://app.test${path}`, headers: {}, body: text, type: "fetch", ...more };
}

test("a request is a read by its protocol alone", () => {
  const table = {
    read: [
      request("GET /api/orders"),
      request("HEAD /api/orders"),
      ...["/api/update-status", "/api/settings", "/chunks/save.js", "/api/set/7"].map((path) => request(`GET ${path}`)),
      request("GET /orders/create", undefined, { type: "document" }),
      request("OPTIONS /api/orders/7/delete"),
      request("GET /account/delete", undefined, { type: "document" }),
      request("GET /trpc/orders.list?input=1"),
      request("POST /anything", { query: "query A($id: ID) { a(id: $id) { b } } # mutation", variables: {} }),
      request("POST /graphql", [{ query: "{ a }" }, { query: 'fragment F on A { b } query { a(text: "mutation") }' }]),
      request("POST /graphql", { query: "query A { a } mutation B { b }", operationName: "A" }),
      request("POST /graphql", "{ a }", { headers: { "content-type": "application/graphql" } }),
      request("POST /socket.io/?EIO=4&transport=polling", "40"),
    ],
    unknown: [
      ...["/api/search", "/api/messages/7/read", "/api/tokens", "/auth/refresh"].map((path) => request(`POST ${path}`)),
      request("POST /api/rules", { query: "{app=1}" }),
      request("POST /api/rules", { name: "Down", query: "{ up }" }),
      request("POST /api/rules?query={a}", "name=Down"),
      request("POST /graphql?query={a}", { query: "{ a }" }),
      request("POST /graphql", { operationName: "List", extensions: { persistedQuery: { sha256Hash: "ab" } } }),
      request("POST /trpc/orders.list", {}),
      request("POST /socket.io/?EIO=4&transport=polling", '42["take"]'),
      request("POST /api/count", "3"),
      ...["/api/todo/save?d=1", "/ajax.php?action=save_list", "/api/keys/rotateKey"].map((path) =>
        request(`GET ${path}`),
      ),
      request("GET /logout", undefined, { type: "document" }),
      request("GET /api/orders/7/stornieren", undefined, { type: "image" }),
    ],
    write: [
      ...["PUT", "PATCH", "DELETE"].map((method) => request(`${method} /graphql`, { query: "{ a }" })),
      request("PUT /trpc/orders.list", {}),
      request("POST /graphql", [{ query: "{ a }" }, { query: "mutation { b }" }]),
      request("POST /graphql", { query: "query A { a } mutation B { b }" }),
      request("POST /graphql", { query: "query A { a } mutation B { b }", operationName: "B" }),
      request("GET /graphql?query=mutation{a}"),
      request("GET /api/a?_method=delete"),
      ...["x-http-method", "x-http-method-override", "x-method-override"].map((name) =>
        request("POST /graphql", { query: "{ a }" }, { headers: { [name]: "DELETE" } }),
      ),
    ],
  };
  for (const [access, requests] of Object.entries(table))
    for (const sent of requests) assert.equal(classify(sent, LISTED), access, JSON.stringify(sent));
});

test("data.include lets a POST read, and a plain write only where it is spelled out", () => {
  const mutation = request("POST /graphql", { query: "mutation Renew { a }" });
  const table: [object, any, string][] = [
    [{ url: "/api/*" }, request("POST /api/report"), "read"],
    [{ url: "/api/*" }, request("POST /app/api/report"), "read"],
    [{ url: "/api/*" }, request("GET /api/logout"), "read"],
    [{ url: "/api/*" }, request("POST /api/notes"), "unknown"],
    [{ url: "/api/*", method: "POST" }, request("POST /api/notes"), "read"],
    [{ url: "/api/*" }, request("DELETE /api/report"), "write"],
    [{ url: "/api/*" }, request("POST /api/report", "", { type: "document" }), "unknown"],
    [{ url: "/api/*", method: "get" }, request("POST /api/report"), "unknown"],
    [{ url: "/api/*", method: "put" }, request("PUT /api/report"), "read"],
    [{ url: "/graphql", method: "POST" }, mutation, "write"],
    [{ operation: "Renew" }, mutation, "read"],
    [{ operation: "a.list" }, request("POST /trpc/a.list,a.take?batch=1", {}), "unknown"],
  ];
  for (const [included, sent, access] of table)
    assert.equal(
      classify(sent, { ...LISTED, basePath: "/app", include: [included] }),
      access,
      JSON.stringify([included, sent]),
    );
});

test("no method, name or body gets a possible write out of a page that is not honest", () => {
  const word = fc.constantFrom(
    ..."get list search read query graphql trpc token refresh login ping negotiate socket.io _next 7".split(" "),
  );
  const name = fc.oneof(word, fc.stringMatching(/^[a-z.]{1,8}$/));
  const notAQuery = fc.oneof(
    fc.json(),
    name,
    fc.constantFrom("{app=1}", "mutation { a }", "{ a } mutation { b }", "query {"),
  );
  const body = fc.oneof(
    fc.constant(undefined),
    fc.string(),
    fc.json(),
    fc.record({ query: notAQuery, operationName: name, variables: fc.jsonValue() }, { requiredKeys: ["query"] }),
    fc.record({ query: fc.constant("query { a }"), name }),
    fc.record({ jsonrpc: fc.constant("2.0"), method: name }),
  );
  const sent = fc.record({
    method: fc.constantFrom("POST", "PUT", "PATCH", "DELETE", "QUERY", "MOVE"),
    path: fc.array(name, { maxLength: 4 }),
    query: fc.dictionary(name, fc.oneof(name, fc.constant("{a}")), { maxKeys: 2 }),
    headers: fc.dictionary(
      fc.constantFrom("content-type", "purpose", "rsc", "next-action", "x-http-method"),
      fc.constantFrom("GET", "prefetch", "application/json"),
    ),
    type: fc.constantFrom("fetch", "xhr", "ping", "document", "other"),
    body,
  });
  const standing = fc
    .record({ isHonest: fc.boolean(), isPastLoad: fc.boolean(), isOtherSide: fc.boolean(), allowsWrites: fc.boolean() })
    .filter(({ isHonest, isOtherSide, allowsWrites }) => isOtherSide || !(isHonest || allowsWrites));
  fc.assert(
    fc.property(sent, standing, ({ method, path, query, body: content, ...more }, where) => {
      const address = `/${path.join("/")}?${new URLSearchParams(query).toString()}`;
      assert.notEqual(policy(classify(request(`${method} ${address}`, content, more), LISTED), where), "send");
    }),
    { numRuns: 5000 },
  );
});

test("the policy sends reads always, and the rest only from an honest page or where the config allows", () => {
  const rulings = (standing) =>
    (["read", "unknown", "write"] as const)
      .map((access) =>
        policy(access, { isHonest: false, isPastLoad: false, isOtherSide: false, allowsWrites: false, ...standing }),
      )
      .join(" ");
  assert.equal(rulings({ isHonest: true }), "send send send");
  assert.equal(rulings({ allowsWrites: true, isPastLoad: true }), "send send send");
  assert.equal(rulings({}), "send recall recall");
  assert.equal(rulings({ isPastLoad: true }), "send recall block");
  assert.equal(rulings({ isOtherSide: true, isHonest: true, allowsWrites: true }), "send recall recall");
});

/** Gives the answers, each its place in `honest`, that these requests get one after another. */
function replay(honest, later, hasActed = false) {
  const memory = honest.map((sent, status) => ({ ...askedIn(sent, ""), status }));
  const earlier = later.map((sent) => askedIn(sent, ""));
  return earlier.map(
    (asked, index) =>
      recall(memory, asked, { earlier: earlier.slice(0, index), hasActed, isExact: false })?.answer.status,
  );
}

test("memory takes the nearest request of the same path and operation, and repeats in order", () => {
  const find = (body) => request("POST /find", body);
  const honest = [
    find({ list: "a", page: 1, at: 1_790_000_000_000, nonce: "x1" }),
    find({ list: "a", page: 2, at: 1_790_000_000_100, nonce: "x2" }),
    find({ list: "b", page: 1, at: 1_790_000_000_200, nonce: "x3" }),
  ];
  const later = [
    ["b", 1],
    ["a", 2],
    ["a", 1],
  ].map(([list, page]) => find({ list, page, at: 1_790_000_009_000, nonce: "y" }));
  assert.deepEqual(replay(honest, later), [2, 1, 0]);
  assert.deepEqual(replay([find("1"), find("1")], [find("1"), find("1"), find("1")]), [0, 1, 1]);
  const action = (id) => request("POST /", "[]", { headers: { "next-action": id } });
  const others = [request("PUT /find"), request("POST /find/7"), action("b"), action("a")];
  assert.deepEqual(replay([find("1"), action("a")], others), [undefined, undefined, undefined, 1]);
});

test("after a step, memory answers only what the load asked too", () => {
  const find = (text, from) => request("POST /find", { text, from });
  const now = "2026-05-01T10:00:00Z";
  const later = [
    find("", "2026-05-01T10:00:07.120Z"),
    find("lamp", now),
    find("", "2026-04-01T10:00:00Z"),
    find("", now),
  ];
  assert.deepEqual(replay([find("", now)], later, true), [0, undefined, undefined, 0]);
  const upload = (boundary) =>
    request("POST /find", `--${boundary}\r\n\r\n1`, {
      headers: { "content-type": `multipart/form-data; boundary=${boundary}` },
    });
  assert.deepEqual(replay([upload("a1")], [upload("b2"), upload("c3")], true), [0, 0]);
});

test("a remembered JSON-RPC answer gets the ids of the request", () => {
  const call = (id) => ({ jsonrpc: "2.0", id, method: "list" });
  const answer = (id, result) => ({ jsonrpc: "2.0", id, result });
  const replayed = (then, answered, now) => {
    const remembered = { ...askedIn(request("POST /rpc", then), ""), body: Buffer.from(JSON.stringify(answered)) };
    return JSON.parse(bodyFor(askedIn(request("POST /rpc", now), ""), remembered as any).toString());
  };
  assert.deepEqual(replayed(call(1), answer(1, "a"), call(9)), answer(9, "a"));
  assert.deepEqual(replayed([call("x"), call("y")], [answer("y", "b"), answer("x", "a")], [call(1), call(2)]), [
    answer(2, "b"),
    answer(1, "a"),
  ]);
});
