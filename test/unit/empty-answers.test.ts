import assert from "node:assert/strict";
import { test } from "node:test";
import { deriveMocks } from "../../src/pipeline/discover/data/derive.js";
import { emptied } from "../../workers/mocks/changes/empty.js";
import { mockedFetch } from "../support/mocked-fetch.js";
import { observed } from "../support/probes.js";
import { fc } from "../support/properties.js";

const ITEMS = [
  { id: 1, name: "Desk lamp" },
  { id: 2, name: "Oak shelf" },
];

function assertEmptied(pairs: [unknown, unknown][]) {
  for (const [before, after] of pairs) assert.deepEqual(emptied(before), after);
}

test("the one row of an aggregate reads 0", () => {
  const vector = (...result) => ({ status: "success", data: { resultType: "vector", result } });
  assertEmptied([
    [[{ count: "2" }], [{ count: "0" }]],
    [[{ lukumäärä: 2, summa: "19.90" }], [{ lukumäärä: 0, summa: "0" }]],
    [{ data: [{ count: { id: 2 }, sum: { price: 30 } }] }, { data: [{ count: { id: 0 }, sum: { price: 0 } }] }],
    [[{ "COUNT(id)": 2024, "MAX(at)": "2026-01-02" }], [{ "COUNT(id)": 0, "MAX(at)": null }]],
    [
      { columns: ["n", "total"], rows: [[2, 30]] },
      { columns: ["n", "total"], rows: [[0, 0]] },
    ],
    [
      { fields: [{ name: "n" }], rows: [{ n: "2" }], rowCount: 1 },
      { fields: [{ name: "n" }], rows: [{ n: "0" }], rowCount: 1 },
    ],
    [vector({ metric: {}, value: [1.7e9, "2"] }), vector({ metric: {}, value: [1.7e9, "0"] })],
    [
      { resultType: "scalar", result: [1.7e9, "2"] },
      { resultType: "scalar", result: [1.7e9, "0"] },
    ],
    [vector({ metric: { job: "api" }, value: [1.7e9, "2"] }), vector()],
    [
      { orders: ITEMS, orders_aggregate: { aggregate: { count: 2, sum: { price: 30 } } } },
      { orders: [], orders_aggregate: { aggregate: { count: 0, sum: { price: 0 } } } },
    ],
  ]);
});

test("a row that is about one record, group or period goes, and a table keeps its columns", () => {
  const rows = [
    { orderId: 7, n: 2 },
    { _id: null, count: 2 },
    { status: "open", count: 2 },
    { vuosi: 2024, n: 2 },
    { t: 1.7e12, n: 2 },
    [1.7e9, 2],
    5,
  ];
  for (const row of rows) assert.deepEqual(emptied([row]), [], JSON.stringify(row));
  assertEmptied([
    [[{ n: 1 }, { n: 2 }], []],
    [
      { columns: ["id", "name"], rows: [[1, "Ash"]] },
      { columns: ["id", "name"], rows: [] },
    ],
    [
      {
        users: ITEMS,
        points: [
          [1, 2],
          [3, 4],
        ],
      },
      { users: [], points: [] },
    ],
  ]);
});

test("JSON:API has one empty page, and a single resource keeps what it includes", () => {
  const article = { type: "articles", id: "1", attributes: { title: "Ash" } };
  const included = [{ type: "people", id: "9" }];
  const [self, first] = ["/a", "/a?page[number]=1"];
  const page = { currentPage: 1, perPage: 1, from: 1, to: 1, lastPage: 9, total: 9 };
  assertEmptied([
    [
      {
        data: [article],
        included,
        links: { self, first, next: { href: "/2" }, last: "/9" },
        meta: { page },
        jsonapi: { ext: ["x"] },
      },
      {
        data: [],
        included: [],
        links: { self, first, next: null, last: first },
        meta: { page: { ...page, from: null, to: null, lastPage: 1, total: 0 } },
        jsonapi: { ext: ["x"] },
      },
    ],
    [
      { data: [article], meta: { "record-count": 9 } },
      { data: [], meta: { "record-count": 0 } },
    ],
    [
      { data: article, included },
      { data: article, included },
    ],
  ]);
});

test("OData counts 0 and has no next link", () => {
  const value = [{ CustomerID: "ALFKI" }];
  for (const prefix of ["@odata.", "@", "odata."])
    assert.deepEqual(emptied({ [`${prefix}count`]: 91, value, [`${prefix}nextLink`]: "/2" }), {
      [`${prefix}count`]: 0,
      value: [],
    });
  const context = { "@odata.context": "$metadata#Sales(Total)" };
  assertEmptied([
    [{ d: { __count: "91", results: value, __next: "/2" } }, { d: { __count: "0", results: [] } }],
    [
      { ...context, value: [{ "@odata.id": null, Total: 24 }] },
      { ...context, value: [{ "@odata.id": null, Total: 0 }] },
    ],
  ]);
  for (const entity of [
    { "@odata.context": "$metadata#Customers/$entity", "Orders@odata.count": 1, Orders: value },
    { d: { __metadata: { uri: "Customers('A')" }, Orders: { results: value } } },
  ])
    assert.equal(emptied(entity), entity);
});

test("HAL loses the links that lead nowhere, and keeps the others", () => {
  const [self, first, next, last] = ["/o", "/o?p=1", "/o?p=2", "/o?p=9"].map((href) => ({ href }));
  const curies = [{ name: "ea", href: "/{rel}", templated: true }];
  assertEmptied([
    [
      {
        _links: { self, curies, first, next, last, item: [self] },
        _embedded: { "ea:order": ITEMS },
        count: 2,
        total: 18,
      },
      { _links: { self, curies, first, last: first }, _embedded: { "ea:order": [] }, count: 0, total: 0 },
    ],
    [
      {
        _embedded: { orders: ITEMS },
        _links: { self, first, next, last },
        page: { size: 2, totalElements: 18, totalPages: 9, number: 0 },
      },
      { _embedded: { orders: [] }, _links: { self }, page: { size: 2, totalElements: 0, totalPages: 0, number: 0 } },
    ],
  ]);
});

/** As Spring Data works a page out. With no size it is unpaged. */
function springPage(total: number, size?: number) {
  const content = Array.from({ length: Math.min(total, size ?? total) }, (_, id) => ({ id }));
  const totalPages = size ? Math.ceil(total / size) : 1;
  return {
    content,
    pageable: size ? { pageNumber: 0, pageSize: size, offset: 0, unpaged: false } : "INSTANCE",
    sort: [{ property: "name", direction: "ASC" }],
    totalElements: total,
    totalPages,
    size: size ?? total,
    number: 0,
    numberOfElements: content.length,
    first: true,
    last: totalPages <= 1,
    empty: total === 0,
  };
}

test("any of Spring's pages becomes the one that Spring gives for no rows", () => {
  fc.assert(
    fc.property(
      fc.nat(50),
      fc.option(fc.integer({ min: 1, max: 20 }), { nil: undefined }),
      fc.constantFrom("data", "page"),
      (total, size, key) => {
        assert.deepEqual(emptied(springPage(total, size)), springPage(0, size));
        assert.deepEqual(emptied({ [key]: springPage(total, size) }), { [key]: springPage(0, size) });
      },
    ),
  );
  const links = ["first", "self", "next"].map((rel) => ({ rel, href: "/o" }));
  assert.deepEqual(emptied({ links, content: ITEMS, page: { number: 0, totalElements: 2 } }), {
    links: [links[1]],
    content: [],
    page: { number: 0, totalElements: 0 },
  });
});

test("what is empty stays as it is", () => {
  const key = fc.constantFrom("data", "value", "count", "sum", "id", "rows", "columns", "_embedded", "@odata.count");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(0, 2, "3", "Ash", null),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { noNullPrototype: true, maxKeys: 3 }),
    ),
  }));
  fc.assert(fc.property(value, (answer) => assert.deepEqual(emptied(emptied(answer)), emptied(answer))));
});

/** What a page with a list of 40 orders gets, in its `empty` state, for one more request. */
function besideList(line: string, answer: unknown, headers = {}) {
  const answers = { "GET /api/orders": { items: ITEMS, total: 40 }, [line]: answer };
  const calls = observed(answers, ["Desk lamp"]).calls.map((call) => ({ ...call, role: "data" }));
  const [method, path] = line.split(" ");
  const body = method === "HEAD" ? null : JSON.stringify(answer);
  return mockedFetch(deriveMocks("empty", calls), async () => new Response(body, { headers }))(`http://h${path}`, {
    method,
  });
}

test("a count that comes by a request of its own reads 0", async () => {
  for (const [path, before, after] of [
    ["/api/orders/$count", 40, 0],
    ["/api/orders?only=count", { count: 40 }, { count: 0 }],
    ["/api/orders/stats", { _count: { id: 7 }, _sum: { price: 30 } }, { _count: { id: 0 }, _sum: { price: 0 } }],
    ["/api/kysely", [{ n: "7" }], [{ n: "0" }]],
    ["/api/luvut", { tilauksia: 40, asiakkaita: 17 }, { tilauksia: 0, asiakkaita: 17 }],
    ["/api/quota", { limit: 100 }, { limit: 100 }],
    ["/api/shop", { id: 2, floors: 2 }, { id: 2, floors: 2 }],
  ])
    assert.deepEqual(await (await besideList(`GET ${path as string}`, before)).json(), after);
  const { headers } = await besideList("HEAD /api/orders", { raw: { text: "" } }, { "content-range": "0-1/40" });
  assert.equal(headers.get("content-range"), "*/0");
});
