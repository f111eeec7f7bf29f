import assert from "node:assert/strict";
import { test } from "node:test";
import * as devalue from "devalue";
import superjson from "superjson";
import { changeText } from "../../workers/mocks/changes/change.js";
import { emptied } from "../../workers/mocks/changes/empty.js";
import { lengthened } from "../../workers/mocks/changes/lengthen.js";
import { fc } from "../support/properties.js";

const request = { url: "http://h/api/orders", method: "GET", headers: {}, body: undefined, type: "fetch" };
const empty = (text, stream?) => changeText(text, request, [{ change: "empty", stream }]);
const lengthen = (text, paths) => changeText(text, request, [{ change: "lengthen", paths }]);

for (const [name, library] of Object.entries({ superjson, devalue })) {
  test(`${name} is emptied and lengthened, and keeps its types`, () => {
    const owner = { name: "Ada", born: new Date(0) };
    const order = { name: "Lamp", label: "Lamp", price: 12n, owner, note: undefined, tags: new Set(["a"]) };
    const text = library.stringify({ orders: [order, { ...order }], total: 2, at: new Date(5), owner, "a.b": NaN });
    assert.deepEqual(library.parse(empty(text)), { orders: [], total: 0, at: new Date(5), owner, "a.b": NaN });
    const [long] = (library.parse(lengthen(text, [".orders.name"])) as any).orders;
    assert.match(long.name, /^Lamp .*\w{40}$/);
    assert.deepEqual({ ...long, name: "Lamp" }, order);
  });

  test(`a change through ${name} is the change to the value itself`, () => {
    const key = fc.constantFrom("items", "total", "name", "a.b", "id");
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.nat(9),
        fc.constantFrom("Ash Grove", "Elm", null),
        fc.array(tie("value"), { maxLength: 3 }),
        tie("record"),
      ),
      record: fc.dictionary(key, tie("value"), { noNullPrototype: true }),
    }));
    fc.assert(
      fc.property(value, (items) => {
        const original = { items, name: "Shop" };
        const text = library.stringify(original);
        assert.deepEqual(library.parse(empty(text)), emptied(original, "/api/orders"));
        assert.deepEqual(library.parse(lengthen(text, [".items.name"])), lengthened(original, [".items.name"]));
      }),
    );
  });
}

test("Nuxt's reactive wrappers and SvelteKit's nodes stay as they are around a change", () => {
  class Reactive {
    constructor(readonly inner) {}
  }
  const payload = devalue.stringify(
    { data: new Reactive({ orders: [{ id: 1 }] }) },
    { ShallowReactive: (value) => value instanceof Reactive && value.inner },
  );
  assert.deepEqual(devalue.parse(empty(payload), { ShallowReactive: (inner) => new Reactive(inner) }), {
    data: new Reactive({ orders: [] }),
  });

  const table = devalue.stringify({ orders: [{ id: 1 }] });
  const page = `{"type":"data","nodes":[null,{"type":"data","data":${table},"uses":{"params":["id"]}}]}\n{"type":"chunk","id":1,"data":${table}}\n`;
  const [{ nodes }, chunk] = empty(page)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual([nodes[0], nodes[1].uses], [null, { params: ["id"] }]);
  assert.deepEqual(
    [nodes[1].data, chunk.data].map((data) => devalue.unflatten(data)),
    [{ orders: [] }, { orders: [] }],
  );
});

test("an ordinary list is not taken for devalue's table", () => {
  for (const list of [
    [{ id: 1 }, { id: 0 }],
    [{ id: 1, name: "a" }, { id: 2 }],
    [
      [1, 2],
      [3, 4],
    ],
    ["a", "b"],
  ])
    assert.equal(empty(JSON.stringify(list)), "[]");
});

test("in a stream, items are dropped, lists are emptied, counts are zero and the rest keeps its bytes", () => {
  const stream = { itemPaths: [".name"], collections: ["orders"] };
  assert.equal(
    empty('{"name":"Lamp"}\n{"ping": 1}\n{"orders":[1]}\n{"total":4}\n', stream),
    '{"ping": 1}\n{"orders":[]}\n{"total":0}\n',
  );
  assert.equal(
    empty(
      ': hello\r\n\r\nevent: add\ndata: {"name":"Lamp"}\n\nid: 7\ndata: {"orders":\ndata: [1]}\n\ndata: plain\n\n',
      stream,
    ),
    ': hello\r\n\r\nid: 7\ndata: {"orders":[]}\n\ndata: plain\n\n',
  );
});
