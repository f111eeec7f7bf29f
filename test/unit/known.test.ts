import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { readKnown } from "../../src/baselines/lists.js";
import { mergeableText } from "../../src/baselines/mergeable-text.js";
import { cellName } from "../../src/report/cell-id.js";
import { acceptFindings } from "../../src/report/known/accept.js";
import { pairFindings } from "../../src/report/known/match.js";
import { cellsOf } from "../../src/report/records.js";
import { project } from "../support/project.js";
import { fc } from "../support/properties.js";
import { execution, finishedScan } from "../support/scans.js";

const CELLS = ["a/success small light", "a/success small dark", "a/empty small light", "b/success small light"];
const defect = fc.record({
  check: fc.constantFrom("text-overflow", "invisible-text"),
  text: fc.constantFrom("Total", "Total due", "Log out"),
  classes: fc.constantFrom("note", "tag", undefined),
  y: fc.constantFrom(10, 200),
  size: fc.constantFrom(4, 300),
});
const defectsByCell = fc.array(fc.array(defect, { maxLength: 4 }), { minLength: 4, maxLength: 4 });

function scanOf(defects, known?) {
  const cells = CELLS.map((name, index) =>
    execution(name, {
      findings: defects[index].map(({ check }) => ({ check, level: "warn", message: "It is broken." })),
    }),
  );
  const traitsOf = (index) => ({
    levels: {},
    checked: { off: [], isSwept: false },
    findings: defects[index].map(({ text, classes, y, size }) => ({
      key: "abc",
      level: "warn",
      marks: [{ clues: { role: "p", text, classes }, measures: { x: 0, y, width: 50, height: 10, size } }],
    })),
  });
  return finishedScan(cells, {
    known,
    cells: Object.fromEntries(cells.map((cell, index) => [cellName(cell), traitsOf(index)])),
  });
}

const acceptAll = (scan) => acceptFindings(scan, { cells: cellsOf(scan), accepts: () => [], isThorough: true });
const countNew = (scan) =>
  cellsOf(scan)
    .flatMap((record) => pairFindings(record, scan.records.known))
    .filter(({ isExcused }) => !isExcused).length;

test("after any approvals all is known, nothing is left to approve, and one more finding is new", () => {
  fc.assert(
    fc.property(defectsByCell, defectsByCell, defect, fc.nat(3), (earlier, defects, more, place) => {
      const known = acceptAll(scanOf(defects, acceptAll(scanOf(earlier))));
      assert.equal(countNew(scanOf(defects, known)), 0);
      assert.deepEqual(scanOf(defects, known).report.fixed, []);
      assert.deepEqual(acceptAll(scanOf(defects, known)), known);
      const worse = defects.map((each, index) => (index === place ? [...each, more] : each));
      assert.ok(countNew(scanOf(worse, known)) > 0);
    }),
  );
});

test("one branch that fixes findings and one that accepts some merge into a file with both changes", (t) => {
  const site = project(t);
  const entry = (route) => ({ check: "collision", title: "It collides.", route, cells: { "success small light": "" } });
  const textOf = (routes, previous?) =>
    mergeableText("findings", new Map(routes.map((route) => [`abc-${route}`, entry(route)])), previous);
  let conflicts = 0;
  for (let round = 0; round < 60; round++) {
    const [old, added] = [["a", "b", "c"].slice(0, 1 + (round % 3)), `new-${round}`];
    const base = textOf(old);
    site.write({
      base,
      "statecraft/known.json": textOf(old.slice(0, -1), base),
      theirs: textOf([...old, added], base),
    });
    if (spawnSync("git", ["merge-file", "statecraft/known.json", "base", "theirs"], { cwd: site.dir }).status !== 0)
      conflicts++;
    else {
      assert.equal(JSON.parse(site.read("statecraft/known.json")).version, 2);
      assert.deepEqual(
        Object.values(readKnown(site.dir)!)
          .map(({ route }) => route)
          .toSorted(),
        [...old.slice(0, -1), added],
      );
    }
  }
  assert.ok(conflicts <= 5, `${conflicts} of 60 conflicted`);
});

test("a file of version 1 that git merged into one with a comma at its end opens", (t) => {
  const line = '"abc": {"check":"collision","title":"It collides.","cells":["a/success small light"]},';
  const site = project(t, {
    "statecraft/known.json": `\uFEFF{\r\n"version": 1,\r\n"findings": {\r\n${line}\r\n}\r\n}\r\n`,
  });
  assert.deepEqual(Object.keys(readKnown(site.dir)!), ["abc-a"]);
});
