import assert from "node:assert/strict";
import { test } from "node:test";
import { refusalOf } from "../../src/pipeline/discover/link-safety.js";
import { idFor, Patterns } from "../../src/pipeline/discover/links.js";
import { emptied, emptiedHeaders, isLookupById } from "../../workers/mocks/empty.js";
import { findTextPaths, lengthened } from "../../workers/mocks/lengthen.js";
import { classify } from "../../workers/probe/classify.js";
import { fc } from "../support/properties.js";

test("empty clears collections and their counts, and leaves single records alone", () => {
  assert.deepEqual(emptied([{ id: 1 }]), []);
  assert.deepEqual(emptied({ data: { items: [{ id: 1 }] }, meta: { page: 1, total: 9, hasNext: true, next: "/2" } }), {
    data: { items: [] },
    meta: { page: 1, total: 0, hasNext: false, next: null },
  });
  assert.deepEqual(emptied({ data: { viewer: { id: 1, roles: ["a"], repos: { totalCount: 2, edges: [{}] } } } }), {
    data: { viewer: { id: 1, roles: ["a"], repos: { totalCount: 0, edges: [] } } },
  });
  assert.deepEqual(emptied([{ result: { data: [1] } }, { result: { data: { id: 1 } } }]), [
    { result: { data: [] } },
    { result: { data: { id: 1 } } },
  ]);
  for (const payload of [
    { data: { id: 1, lines: [{}], total: 5 } },
    { name: "Ash", roles: ["admin"] },
    { total: 3 },
    [],
  ]) {
    assert.equal(emptied(payload), undefined);
  }
  assert.deepEqual(emptiedHeaders({ "content-range": "items 0-9/40", "x-total-count": "40" }), {
    "content-range": "items 0-0/0",
    "x-total-count": "0",
  });
  const isLookup = (query) => isLookupById({ url: `http://h/a?${query}`, body: undefined });
  assert.deepEqual(['filter={"id":[1]}', "id=1&id=2", "ids[]=1", "customer_id=1", "sort=id"].map(isLookup), [
    true,
    true,
    true,
    false,
    false,
  ]);
});

test("long lengthens only visible prose, and keeps an email valid", () => {
  const record = {
    id: "first",
    name: "Ash Grove",
    status: "Open",
    plan: "gold",
    site: "https://a.example",
    since: "2026-01-02",
    no: "HB-12",
    email: "a@b.example",
    note: "Not shown",
  };
  const paths = findTextPaths(
    { items: [record] },
    "FIRST ASH GROVE Open gold https://a.example 2026-01-02 HB-12 a@b.example",
  );
  assert.deepEqual(paths, [".items.name", ".items.email"]);
  const [long] = (lengthened({ items: [record] }, paths) as any).items;
  assert.match(long.name, /^Ash Grove .* \w{40,}$/);
  assert.match(long.email, /^[\w.]{40,64}@[\w.]+\.example$/);
  assert.deepEqual({ ...long, name: record.name, email: record.email }, record);
});

test("lengthening never changes the shape of a payload", () => {
  const shape = (value) => JSON.stringify(value, (_, child) => (typeof child === "string" ? "" : child));
  fc.assert(
    fc.property(fc.jsonValue(), (payload) =>
      assert.equal(shape(lengthened(payload, findTextPaths(payload, JSON.stringify(payload)))), shape(payload)),
    ),
  );
});

test("what the app needs in order to run stays real", () => {
  function roleOf(line, body?, page = "/") {
    const [method, path] = line.split(" ");
    const request = { url: `http://h${path}`, method, headers: {}, body: JSON.stringify(body), type: "fetch" };
    return classify(
      { request, status: 200, payload: { ok: true } },
      { url: `http://h${page}`, text: "", overrides: { include: [], exclude: [] } },
    ).role;
  }
  for (const line of ["GET /api/auth/me", "GET /users/me", "GET /api/user"])
    assert.equal(roleOf(line), "session", line);
  for (const line of [
    "GET /config.json",
    "GET /api/feature-flags",
    "GET /locales/de/app.json",
    "POST /collect",
    "POST /api/orders",
    "GET /api/settings",
  ]) {
    assert.equal(roleOf(line), "other", line);
  }
  for (const line of ["GET /api/authors", "GET /me/orders", "GET /api/user/7", "POST /api/orders/search"])
    assert.equal(roleOf(line), "data", line);
  assert.equal(roleOf("GET /api/settings", undefined, "/settings"), "data");
  const queries = ["query Orders { a }", "mutation Pay { a }", "query CurrentUser { a }"];
  assert.deepEqual(
    queries.map((query) => roleOf("POST /graphql", { query })),
    ["data", "other", "session"],
  );
});

test("links fall into patterns with readable ids, and risky ones are refused", () => {
  const paths = [
    "/",
    "/orders/17",
    "/#/orders/cus-10/edit",
    "/blog/one-post",
    "/blog/two-posts",
    "/blog/new",
    "/settings/a",
    "/settings/b",
    "/settings/c",
    "/caf%C3%A9",
    "/con",
  ];
  const patterns = new Patterns();
  for (const path of paths) patterns.learn(`http://h${path}`);
  assert.deepEqual(
    paths.map((path) => idFor(patterns.of(`http://h${path}`), new Set())),
    [
      "home",
      "orders-detail",
      "orders-detail-edit",
      "blog-detail",
      "blog-detail",
      "blog-new",
      "settings-a",
      "settings-b",
      "settings-c",
      "cafe",
      "con-page",
    ],
  );
  const isRefused = ([path, text = ""]: string[]) =>
    refusalOf({ url: `http://h${path}`, text, isAction: false }) !== undefined;
  assert.ok(
    [["/logout"], ["/users/sign_out"], ["/a?action=deleteUser"], ["/x", "Log out"], ["/a.pdf"]].every(isRefused),
  );
  assert.ok(![["/catalog-outlet"], ["/deleted-items"], ["/blog"]].some(isRefused));
});
