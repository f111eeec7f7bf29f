import assert from "node:assert/strict";
import { test } from "node:test";
import { countCells } from "../../src/config/matrix.js";
import { parseConfig } from "../../src/config/schema/config.js";
import { MockSet } from "../../workers/mocks/mock-set.js";

const config = (state, route = {}) =>
  parseConfig(
    {
      baseURL: "http://app.test",
      roles: { viewer: { setup: "a.mts" } },
      routes: [{ id: "a", path: "/", ...route, states: [{ id: "b", ...state }] }],
    },
    "It",
  );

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

test("a mock with times gives way to the next", () => {
  const mocks = [
    { pending: true, times: 1 },
    { status: 500, times: 2 },
  ].map((mock) => ({ url: "/a", proof: "each", ...mock }));
  const set = new MockSet({ visit: { mocks }, settings: { baseURL: "http://app.test" } } as any);
  const read = { method: "GET", url: "http://app.test/a", headers: {}, body: undefined, type: "fetch" };
  assert.deepEqual(
    [1, 2, 3, 4].map(() => set.answer(read)).map((verdict: any) => verdict.status ?? verdict),
    ["hold", 500, 500, "pass"],
  );
});
