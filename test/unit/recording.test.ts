import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { test } from "node:test";
import { parseConfig } from "../../src/config/schema/config.js";
import { jsonValuesOf, layOut } from "../../src/recording/json-values.js";
import { PageMaker } from "../../src/recording/making/pages.js";
import { compareRequests } from "../../src/recording/match.js";
import { moveOrigin, OWN_ORIGIN } from "../../src/recording/model.js";
import { readRecording } from "../../src/recording/storage/read.js";
import { filesOf, writeRecording } from "../../src/recording/storage/write.js";
import { project } from "../support/project.js";
import { fc } from "../support/properties.js";

const NOW = Date.parse("2026-03-14T12:00:00.123Z");
const iso = (offset) => new Date(NOW + offset).toISOString();
const config = parseConfig({ baseURL: "http://localhost:3000", routes: [{ id: "home", path: "/" }] }, "");

const sent = (path, body?, headers = {}) => ({
  method: body === undefined ? "GET" : "POST",
  url: OWN_ORIGIN + path,
  type: "fetch",
  headers,
  body: body === undefined ? body : { text: typeof body === "string" ? body : JSON.stringify(body) },
});

/** Each visit is a list of a request and the body of its answer. */
async function recorded(visits, more = {}, replaced: string[] = []) {
  const heard = visits.map((exchanges, visit) => ({
    page: "home",
    title: "/",
    role: "(default)",
    variant: "",
    isHonest: true,
    endedAt: NOW,
    visit: { url: config.baseURL, context: {} },
    cookies: [],
    credentials: [],
    passwords: [],
    memory: [],
    problems: [],
    exchanges: exchanges.map(([request, body = {}], index) => ({
      request,
      answer: { status: 200, headers: {}, body: { text: typeof body === "string" ? body : JSON.stringify(body) } },
      sentAt: NOW + visit * 1500 + index * 2,
      answeredAt: NOW + visit * 1500 + index * 2 + 1,
    })),
    ...more,
  }));
  return (await new PageMaker(heard, { config, replaced, old: new Map(), isPartial: false }).make())[0]!;
}

const fits = (was, is, data: string[] = []) =>
  compareRequests(was, is, { now: NOW, isData: (value) => data.includes(value) }).differing.length === 0;

test("what a request may differ in", () => {
  const pairs = {
    "the order of a query and of keys": [sent("/a?x=1&y=2", { a: 1, b: 2 }), sent("/a?y=2&x=1", { b: 2, a: 1 })],
    "an encoding": [sent("/a?q=a%20b"), sent("/a?q=a+b")],
    "GraphQL's spacing": [sent("/g", { query: "query A { a b }" }), sent("/g", { query: "query A {\n  a\n  b\n}" })],
    "a call's id": [
      sent("/r", { jsonrpc: "2.0", id: 1, method: "a" }),
      sent("/r", { jsonrpc: "2.0", id: 7, method: "a" }),
    ],
    "the app's version": [
      sent("/a", undefined, { "x-version": "1.2.3" }),
      sent("/a", undefined, { "x-version": "1.3.0" }),
    ],
    "a rounded time": [sent("/a?to=2026-03-14T11:55:00Z"), sent("/a?to=2026-03-14T12:00:00Z")],
    "a time within a text": [
      sent("/a", { where: "at > {{now-3600s}} and open" }),
      sent("/a", { where: `at > ${iso(-3_590_000)} and open` }),
    ],
  };
  for (const [name, [was, is]] of Object.entries(pairs)) assert.ok(fits(was, is), name);
});

test("what it may not", () => {
  const [first, second] = ["3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b", "9a1b2c3d-4e5f-4a6b-8c7d-0e1f2a3b4c5d"];
  const pairs = {
    "a page": [sent("/a?page=1"), sent("/a?page=2")],
    "a page that is only named from the second on": [sent("/a"), sent("/a?page=2")],
    "a record": [sent(`/a/${first}`), sent(`/a/${second}`)],
    "a record's id that is no call's": [sent("/r", { type: "order", id: 1 }), sent("/r", { type: "order", id: 2 })],
    "a range": [sent("/a", undefined, { range: "0-9" }), sent("/a", undefined, { range: "10-19" })],
    "a tenant": [sent("/a", undefined, { "x-tenant": "acme" }), sent("/a", undefined, { "x-tenant": "globex" })],
    "an API's version": [
      sent("/a", undefined, { "x-api-version": "1.2.3" }),
      sent("/a", undefined, { "x-api-version": "2.0.0" }),
    ],
    "a minute for two": [sent("/a?from={{now-120s}}"), sent(`/a?from=${iso(-60_000)}`)],
    "a shorter span": [sent("/a?from={{now-900s}}"), sent(`/a?from=${iso(-300_000)}`)],
    "a shorter span of rounded times": [
      sent("/a?a=2026-03-14T11:45:00Z&b=2026-03-14T12:00:00Z"),
      sent("/a?a=2026-03-14T11:55:00Z&b=2026-03-14T12:00:00Z"),
    ],
    "a cursor from an answer, in place of now": [sent("/a?before={{now}}"), sent(`/a?before=${iso(-5000)}`)],
    "a record from an answer, in place of a nonce": [sent("/a?x={{any:1}}"), sent(`/a?x=${second}`)],
    "a text in a GraphQL query": [sent("/g", { query: '{ a(q: "x y") }' }), sent("/g", { query: '{ a(q: "x  y") }' })],
  };
  for (const [name, [was, is]] of Object.entries(pairs)) assert.ok(!fits(was, is, [second, iso(-5000)]), name);
});

test("a value is free only if the page made it up", async () => {
  const visit = (own, place) => [
    [sent(`/list?chart=c0ffee1234&r=r${own}&at=${NOW + place * 1500}`), { job: `job${own}`, echo: `r${own}` }],
    [sent(`/jobs/job${own}`), { done: true }],
  ];
  const { entries } = await recorded([visit("81734a", 0), visit("20956b", 1)]);
  assert.deepEqual(
    entries.map(({ request, answer }) => [request.url.slice(OWN_ORIGIN.length), answer.body.text]),
    [
      ["/jobs/job81734a", '{"done":true}'],
      ["/list?chart=c0ffee1234&r={{any:1}}&at={{now}}", '{"job":"job81734a","echo":"{{any:1}}"}'],
    ],
  );
});

test("a value that the page holds itself is hidden, and still tells two requests apart", async () => {
  const packed = (page, at) => Buffer.from(JSON.stringify({ page, at })).toString("base64url");
  const asking = (own, page, at) =>
    [`/a?pageToken=${own}`, `/b?appid=${own}`, `/bot${own}/c`, `/d?filter=${packed(page, at)}`].map((path) =>
      sent(path),
    );
  const [own, other] = ["Qx7fK2mP9zL4vB8nR3tY6w", "Zk4hN8qW2eD6sJ9cV5gM1a"];
  const { entries } = await recorded([0, 1500].map((later) => asking(own, 1, NOW + later).map((request) => [request])));
  assert.ok(!JSON.stringify(entries).includes(own));
  const found = (requests) => requests.map((asked) => entries.some(({ request }) => fits(request, asked)));
  assert.deepEqual(
    [found(asking(own, 1, NOW)), found(asking(other, 2, NOW))],
    [Array(4).fill(true), Array(4).fill(false)],
  );
});

test("a secret that the page never uses is found by its field or its shape", async () => {
  const { privateKey } = generateKeyPairSync("ed25519");
  const pem = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  const bodies = [
    {
      pem,
      smtp: { pass: "SEK1 mail" },
      recoveryCodes: ["SEK2-4471"],
      tokens: [{ name: "ci", value: "SEK3f8d7c6b5a4" }],
      pin: "SEK4",
    },
    {
      hook: "https://hooks.example.com/services/T1/SEK5xQ9zK2mP7vB4nR8tY",
      storage: "Endpoint=a;AccountKey=SEK6abc+123==;",
      db: "postgres://app:SEK7@db/shop",
      totp: "otpauth://totp/a?secret=SEKJBSWY3DP",
    },
    '<input type="hidden" name="csrf_token" id="a" value="SEK8d7c6b5a4"><input value="SEK9!" type="password">',
    "user: ada\npassword: SEK0 p@ss\n",
  ];
  const { entries } = await recorded([bodies.map((body, index) => [sent(`/${index}`), body])]);
  assert.doesNotMatch(JSON.stringify(entries), /SEK/);
  assert.ok(!JSON.stringify(entries).includes(pem.split("\n")[1]!));
});

test("a key that an answer hands to the page is replaced in both, whatever it is called", async () => {
  const key = "Qx7fK2mP9zL4vB8nR3tY6w";
  const { entries } = await recorded([[[sent("/a"), { sää: key }], [sent(`/b?tunnus=${key}`)]]]);
  const standIn = JSON.parse(entries[0]!.answer.body.text).sää;
  assert.notEqual(standIn, key);
  assert.ok(fits(entries[1]!.request, sent(`/b?tunnus=${standIn}`)));
});

test("a stored login keeps its keys when a field of their name is replaced", async () => {
  const localStorage = [{ name: "persist:root", value: JSON.stringify({ name: "Ada Lovelace" }) }];
  const login = {
    storageState: { cookies: [], origins: [{ origin: config.baseURL, localStorage }] },
    sessionStorage: {},
  };
  const page = await recorded([[[sent("/a")]]], { login }, ["name"]);
  assert.match(page.login!, /"name":"persist:root"/);
  assert.doesNotMatch(page.login!, /Lovelace/);
});

test("a credential is gone however an answer spells it", async () => {
  const token = fc.stringMatching(/^[A-Z][0-9][A-Za-z0-9+/_=-]{18,40}[a-z]$/);
  await fc.assert(
    fc.asyncProperty(token, async (secret) => {
      const packed = Buffer.from(JSON.stringify({ inner: secret, pad: "x" })).toString("base64");
      const spellings = [
        secret,
        encodeURIComponent(secret),
        secret.replaceAll("/", "\\/"),
        packed,
        Buffer.from(secret).toString("base64"),
      ];
      const page = await recorded(
        [[[sent(`/a?k=${spellings[1]}`), `{"a":${JSON.stringify(spellings)},"b":"${spellings[2]}"}`]]],
        { credentials: [["authorization", `Bearer ${secret}`]] },
      );
      const stored = page.entries.map(({ request, answer }) => request.url + answer.body.text).join();
      for (const spelling of spellings) assert.ok(!stored.includes(spelling), spelling);
    }),
  );
});

test("data that only sounds secret stays, and a listed field goes wherever it appears", async () => {
  const plain = {
    token: "ETH",
    tokens: 1500,
    designToken: "color-primary-500",
    tokenAddress: "0x6B175474E89094C44Da98b954EedeAC495271d0F",
    apiKey: "sk_live_••••4242",
    sessionId: "keynote-2026",
    commitHash: "9fceb02d0ae598e95dc970b74767f19372d61af8",
    tokenType: "personal_access",
    passwordChangedAt: iso(0),
    password: "Your password",
    id: "3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b",
  };
  assert.equal((await recorded([[[sent("/a"), plain]]])).entries[0]!.answer.body.text, JSON.stringify(plain));
  const user = {
    email: "ada@real.example",
    address: { zip: 10115, city: "Berlin" },
    note: "Write to ada@real.example",
  };
  const { entries } = await recorded([[[sent("/a"), user], [sent("/b?to=ada%40real.example")]]], {}, [
    "address",
    "email",
  ]);
  const made = JSON.parse(entries[0]!.answer.body.text);
  assert.doesNotMatch(JSON.stringify(entries), /ada|10115|Berlin/);
  assert.deepEqual(
    [typeof made.address.zip, made.note, entries[1]!.request.url],
    ["number", `Write to ${made.email}`, `${OWN_ORIGIN}/b?to=${encodeURIComponent(made.email)}`],
  );
});

test("JSON keeps its values through its layout", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const text = JSON.stringify([value]);
      assert.equal(layOut(layOut(text, true), false), text);
      assert.deepEqual(jsonValuesOf(layOut(text, true)), jsonValuesOf(text));
    }),
  );
});

test("any body is read back as it was written, and a user's file in the folder stays", async (t) => {
  const site = project(t, { "recording/README.md": "mine" });
  const body = fc.oneof(
    fc.string({ unit: "binary", maxLength: 1500, size: "max" }),
    fc.json({ size: "large" }),
    fc.constant(`\uFEFF${"a\r\n".repeat(600)}`),
  );
  const page = await recorded([[[sent("/a")]]]);
  await fc.assert(
    fc.asyncProperty(fc.array(body, { minLength: 1, maxLength: 4 }), async (texts) => {
      const entries = texts.map((text) => ({
        ...page.entries[0]!,
        answer: { status: 200, headers: {}, body: { text } },
      }));
      await writeRecording(site.path("recording"), filesOf([{ ...page, entries }]));
      assert.deepEqual(
        readRecording(site.path("recording"))[0]!.entries.map(({ answer }) => answer.body.text),
        texts,
      );
    }),
    { numRuns: 30 },
  );
  assert.equal(site.read("recording/README.md"), "mine");
});

test("the app's origin is moved, and one that only starts like it is not", () => {
  const text = 'http://localhost:3000/a ws://localhost:3000 http:\\/\\/localhost:3000" http://localhost:30001/b';
  const moved = moveOrigin(text, "http://localhost:3000", OWN_ORIGIN);
  assert.deepEqual(moved.match(/localhost.*/)?.[0], "localhost:30001/b");
  assert.equal(moveOrigin(moved, OWN_ORIGIN, "http://localhost:3000"), text);
});
