import assert from "node:assert/strict";
import { test } from "node:test";
import { countCells, parseConfig } from "../../src/config/schema/config.js";
import { isRiskyAddress, isRiskyControl } from "../../src/shared/safety/commands.js";
import { isHarmlessMessage } from "../../workers/common/socket-messages.js";
import { MockSet } from "../../workers/mocks/mock-set.js";
import { WriteRules } from "../../workers/session/write-rules.js";

const config = (state, route = {}) =>
  parseConfig(
    {
      baseURL: "http://app.test",
      roles: { viewer: { setup: "a.mts" } },
      routes: [{ id: "a", path: "/", ...route, states: [{ id: "b", ...state }] }],
    },
    "It",
  );

function request(line, body?, more = {}) {
  const [method, path] = line.split(" ");
  return { method, url: `http://app.test${path}`, headers: {}, body, type: "fetch", ...more };
}

test("a wrong step, role, viewport or theme is refused at its place, and a typed value is not repeated", () => {
  const cases: [object, object, RegExp][] = [
    [{ steps: [{ clik: "a" }] }, {}, /steps\[0\]\.clik: unknown key\. Did you mean "click"/],
    [{ steps: [{ click: "a", hover: "b" }] }, {}, /expected one action .* found click and hover/],
    [{ steps: [{ fill: "a" }] }, {}, /fill takes the text to type/],
    [{ steps: [{ fill: "a", value: 1234 }] }, {}, /found a number that is not shown/],
    [{ steps: Array.from({ length: 101 }, () => ({ click: "a" })) }, {}, /at most 100 steps/],
    [{ auth: "veiwer" }, {}, /states\[0\]\.auth: .*Did you mean "viewer"/],
    [{}, { viewports: ["phone"] }, /routes\[0\]\.viewports: .*\(mobile, desktop\), found "phone"/],
    [{ viewports: { tiny: { width: 1, height: 1 } } }, {}, /defined on the config/],
    [{ themes: ["dark"] }, { themes: ["light"] }, /the route does not run in "dark"/],
  ];
  for (const [state, route, message] of cases)
    assert.throws(() => config(state, route), { code: "CONFIG_INVALID", message });
  assert.equal(countCells(config({ viewports: ["mobile"] }, { themes: ["dark"] })), 1);
});

test("a mock with times gives way to the next, and a held request is known for one whichever news comes first", () => {
  const mocks = [
    { pending: true, times: 1 },
    { status: 500, times: 2 },
  ].map((mock) => ({ url: "/a", proof: "each", ...mock }));
  const make = () => new MockSet({ visit: { mocks }, settings: { baseURL: "http://app.test" } } as any);
  const [early, late, read] = [make(), make(), request("GET /a")];
  assert.deepEqual([early.holdsOutgoing(read), early.answer(read), early.holdsOutgoing(read)], [true, "hold", false]);
  assert.deepEqual([late.answer(read), late.holdsOutgoing(read), late.holdsOutgoing(read)], ["hold", true, false]);
  assert.deepEqual(
    [1, 2, 3].map(() => late.answer(read)).map((verdict: any) => verdict.status ?? verdict),
    [500, 500, "pass"],
  );
});

test("a page may load in any way but a plain write, and after a step may only read", () => {
  const rules = new WriteRules([{ url: "/api/report" }]);
  const query = (text) => request("POST /graphql", JSON.stringify({ query: text }));
  const table: [any, boolean, boolean][] = [
    [request("GET /api/a"), true, true],
    [query("query A { a }"), true, true],
    [request("POST /api/report", "{}"), true, true],
    [request("POST /auth/refresh"), true, false],
    [request("GET /api/a?_method=delete"), false, false],
    [request("PUT /api/a"), false, false],
    [query("mutation A { a }"), false, false],
    [request("POST /api/orders/update", "{}"), false, false],
    [request("POST /api/a", "1", { type: "ping" }), false, false],
    [request("POST /api/a", "1", { type: "document" }), false, false],
  ];
  for (const [sent, loading, acting] of table)
    assert.deepEqual(
      [rules.allows(sent, true), rules.allows(sent, false)],
      [loading, acting],
      `${sent.method} ${sent.url}`,
    );
  for (const path of ["/api/search", "/rpc"]) rules.allows(request(`POST ${path}`, "first"), true);
  const later = [
    ["/api/search", "other"],
    ["/rpc", "first"],
    ["/rpc", "other"],
    ["/api/mail/read", "1"],
  ];
  assert.deepEqual(
    later.map(([path, body]) => rules.allows(request(`POST ${path}`, body), false)),
    [true, true, false, false],
  );
});

test("only a heartbeat or a marked read goes out on a socket", () => {
  const harmless = [
    "2",
    '{"type":"ping"}',
    '[null,"4","phoenix","heartbeat",{}]',
    '{"type":"subscribe","payload":{"query":"subscription { a }"}}',
  ];
  const others = [
    "take 1",
    '42["chat","hello"]',
    '42["chat","ping me"]',
    '{"action":"delete","name":"ping"}',
    '{"payload":{"query":"mutation { ping }"}}',
  ];
  assert.deepEqual([...harmless, ...others].filter(isHarmlessMessage), harmless);
});

test("a control or a GET that reads as destructive is told from one that only opens something", () => {
  const risky = ["Delete", "Sign out", "Archive order", "Reset to defaults", "×", "Abmelden", "Pay now"];
  const safe = ["Toggle sidebar", "Open drop-down", "arrow_drop_down", "New order", "Deleted items", "Filters", ""];
  assert.deepEqual(
    [...risky, ...safe].filter((text) => isRiskyControl({ text, markup: "aria-invalid:border-destructive" })),
    risky,
  );
  for (const markup of ["lucide lucide-trash-2", "btn btn-danger", "rounded bg-destructive"])
    assert.ok(isRiskyControl({ text: "", markup }), markup);
  const commands = ["/api/orders/3/archive", "/logout", "/index.php?action=delete&id=1"];
  const reads = ["/api/orders/3", "/api/archive", "/api/orders?status=cancelled", "/api/orders?includeDeleted=1"];
  assert.deepEqual(
    [...commands, ...reads].filter((path) => isRiskyAddress(`http://app.test${path}`)),
    commands,
  );
});
