import assert from "node:assert/strict";
import { test } from "node:test";
import { emptiedHeaders } from "../../workers/mocks/changes/counts.js";
import { emptied, isLookupById } from "../../workers/mocks/changes/empty.js";
import { lengthened } from "../../workers/mocks/changes/lengthen.js";
import { fc } from "../support/properties.js";
import { observed } from "../support/probes.js";

test("empty clears collections and their counts, and leaves single records alone", () => {
  assert.deepEqual(emptied([{ id: 1 }]), []);
  assert.deepEqual(emptied({ data: { items: [{ id: 1 }] }, meta: { page: 1, total: 9, hasNext: true, next: "/2" } }), {
    data: { items: [] },
    meta: { page: 1, total: 0, hasNext: false, next: null },
  });
  assert.deepEqual(emptied({ data: { viewer: { id: 1, roles: ["a"], repos: { totalCount: 2, edges: [{}] } } } }), {
    data: { viewer: { id: 1, roles: ["a"], repos: { totalCount: 0, edges: [] } } },
  });
  assert.deepEqual(emptied({ a1: { id: "a1" }, b2: { id: "b2" } }), {});
  assert.deepEqual(emptied(["orders", { list: [1] }]), ["orders", { list: [] }]);
  for (const payload of [
    { data: { id: 1, lines: [{}], total: 5 } },
    { name: "Ash", roles: ["admin"] },
    { total: 3 },
    [],
  ])
    assert.equal(emptied(payload), payload);
  assert.deepEqual(emptiedHeaders({ "content-range": "items 0-9/40", "x-total-count": "40" }), {
    "content-range": "items */0",
    "x-total-count": "0",
  });
  const isLookup = (query) => isLookupById(`http://h/a?${query}`, "");
  assert.ok(['filter={"id":[1]}', "id=1&id=2", "ids[]=1"].every(isLookup));
  assert.ok(!["customer_id=1", "sort=id"].some(isLookup));
});

test("empty changes no field but a collection's own counts and cursors", () => {
  const kept = {
    discount: 5,
    account: 7,
    previewUrl: "/p.png",
    nextPayment: "2027-01-01",
    totalPrice: 30,
    subtotal: 12,
    commentCount: 4,
    pageSize: 20,
    limits: { count: 3 },
  };
  const changed = { total: 9, ordersCount: "9", total_pages: 2, nextPageToken: "x", hasMore: true };
  assert.deepEqual(emptied({ orders: [{}], ...kept, ...changed }), {
    orders: [],
    ...kept,
    total: 0,
    ordersCount: "0",
    total_pages: 0,
    nextPageToken: null,
    hasMore: false,
  });
});

test("a page's own record stays in its list, and loses only the records inside it", () => {
  const queues = [
    { name: "mail", jobs: [{ id: 1 }], states: ["done"] },
    { name: "pdf", jobs: [{ id: 2 }] },
  ];
  assert.deepEqual(emptied({ queues, total: 2 }, "", ["queue", "mail"]), {
    queues: [{ ...queues[0], jobs: [] }, queues[1]],
    total: 2,
  });
  assert.deepEqual(emptied({ tasks: { job_1: { a: 1, b: 2 }, job_2: { a: 3, b: 4 } } }), { tasks: {} });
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
  const screen = ["FIRST ASH GROVE Open gold https://a.example 2026-01-02 HB-12 a@b.example"];
  const [{ textPaths }] = observed({ "GET /api/orders": { items: [record] } }, screen).calls;
  assert.deepEqual(textPaths, [".items.name", ".items.email"]);
  const [long] = (lengthened({ items: [record] }, textPaths) as any).items;
  assert.match(long.name, /^Ash Grove .* \w{40,}$/);
  assert.match(long.email, /^[\w.]{40,64}@[\w.]+\.example$/);
  assert.deepEqual({ ...long, name: record.name, email: record.email }, record);
});

test("a name by which the page asks for something else does not grow", () => {
  const answers = { "GET /api/teams": [{ name: "Ash Grove" }], "GET /api/teams/Ash%20Grove/stats": {} };
  assert.deepEqual(observed(answers, ["Ash Grove"]).calls[0].textPaths, []);
  const filed = { "GET /api/teams": [{ name: "Ash Grove" }], "GET /api/scores": { "Ash Grove": 3 } };
  assert.deepEqual(observed(filed, ["Ash Grove"]).calls[0].textPaths, []);
});

test("lengthening never changes the shape of a payload", () => {
  const shape = (value) => JSON.stringify(value, (_, child) => (typeof child === "string" ? "" : child));
  fc.assert(
    fc.property(fc.jsonValue(), (payload) => {
      const [{ textPaths }] = observed({ "GET /a": payload }, [JSON.stringify(payload)]).calls;
      assert.equal(shape(lengthened(payload, textPaths)), shape(payload));
    }),
  );
});
