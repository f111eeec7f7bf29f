import assert from "node:assert/strict";
import { test } from "node:test";
import { parseConfig } from "../../src/config/schema/config.js";
import { plan } from "../../src/pipeline/plan/plan.js";
import { artifactFile } from "../../src/report/artifacts.js";
import { cellName } from "../../src/report/cell-id.js";
import { measureCoverage } from "../../src/report/coverage.js";
import { routeURL } from "../../src/shared/urls.js";
import { fc } from "../support/properties.js";

const ids = fc.uniqueArray(fc.stringMatching(/^[ab](-[ab]){0,2}$/), { minLength: 1, maxLength: 3 });
const matrices = fc.record({ routes: ids, states: ids, viewports: ids, themes: ids });

function cellsOf({ routes, states, viewports, themes }, filters = {}) {
  const input = {
    baseURL: "http://127.0.0.1:1",
    routes: routes.map((id) => ({ id, path: "/", states: states.map((state) => ({ id: state })) })),
    viewports: Object.fromEntries(viewports.map((id) => [id, { width: 1, height: 1 }])),
    themes,
  };
  return [...plan({ config: parseConfig(input, "config"), configFolder: "." }, filters).cells()];
}

function clashes({ viewports, themes }) {
  return new Set(viewports.flatMap((v) => themes.map((t) => `${v}-${t}`))).size < viewports.length * themes.length;
}

test("cells come in route, state, viewport, theme order, and filters keep it", () => {
  fc.assert(
    fc.property(
      matrices.filter((m) => !clashes(m)),
      (m) => {
        const names = m.routes.flatMap((r) =>
          m.states.flatMap((s) => m.viewports.flatMap((v) => m.themes.map((t) => `${r}/${s} ${v} ${t}`))),
        );
        assert.deepEqual(cellsOf(m).map(cellName), names);
        const filtered = cellsOf(m, { routes: m.routes.toReversed(), themes: [m.themes[0]] });
        assert.deepEqual(
          filtered.map(cellName),
          names.filter((name) => name.endsWith(` ${m.themes[0]}`)),
        );
        assert.deepEqual(
          filtered.map((cell) => cell.index),
          [...filtered.keys()],
        );
      },
    ),
  );
});

test("a config is either refused or gives each cell its own file", () => {
  const clash = { routes: ["a"], states: ["a"], viewports: ["a-b", "a"], themes: ["a", "b-a"] };
  fc.assert(
    fc.property(matrices, (m) => {
      if (clashes(m)) return assert.throws(() => cellsOf(m), /would share/);
      const files = cellsOf(m).map((cell) => artifactFile(cell));
      assert.equal(new Set(files).size, files.length);
    }),
    { examples: [[clash]] },
  );
});

test("coverage agrees with a count over each state's grid", () => {
  const grid = fc.array(fc.tuple(fc.boolean(), fc.boolean(), fc.boolean()), { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(fc.array(grid, { minLength: 1 }), (states) => {
      const coverage = measureCoverage(
        states.flatMap((rows, s) =>
          rows.flatMap((row, v) =>
            row.map((ok, t) => ({
              routeId: `r${s % 2}`,
              stateId: `s${s >> 1}`,
              viewportId: `v${v}`,
              theme: `t${t}`,
              status: ok ? ("passed" as const) : ("failed" as const),
            })),
          ),
        ),
      );
      const passes = states.flat(2).filter(Boolean).length;
      assert.equal(coverage.execution.covered, passes);
      assert.equal(coverage.execution.percentage, Number(((100 * passes) / (states.length * 6)).toFixed(2)));
      assert.equal(coverage.state.covered, states.filter((rows) => rows.flat().includes(true)).length);
      assert.equal(
        coverage.responsive.covered,
        states.filter((rows) => rows.every((row) => row.includes(true))).length,
      );
      assert.equal(
        coverage.theme.covered,
        states.filter((rows) => [0, 1, 2].every((t) => rows.some((row) => row[t]))).length,
      );
    }),
  );
});

test("a route keeps the base URL's sub-path, its query and its hash", () => {
  assert.equal(routeURL("http://host/app", "/orders?a=1"), "http://host/app/orders?a=1");
  assert.equal(routeURL("http://me:pw@host/app/", "/#/orders"), "http://host/app/#/orders");
  assert.equal(routeURL("http://host/index.html", "#/orders"), "http://host/index.html#/orders");
});

test("no accepted path leaves the origin", () => {
  const paths = fc
    .array(fc.constantFrom("/", "\\", "\t", "\n", ".", "..", "@", "x", ":", "#", "?", "http:"))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(paths, (path) => {
      try {
        parseConfig({ baseURL: "http://host", routes: [{ id: "a", path }] }, "config");
      } catch (error) {
        return assert.match(String(error), /routes\[0\]\.path/);
      }
      assert.equal(new URL(path, "http://host").origin, "http://host");
      assert.equal(new URL(routeURL("http://host", path)).origin, "http://host");
    }),
    { numRuns: 1000 },
  );
});
