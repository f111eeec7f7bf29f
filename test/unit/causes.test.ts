import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { drawCrop } from "../../src/pipeline/explain/crop.js";
import { findCauses } from "../../src/report/causes/causes.js";
import { cellName } from "../../src/report/cell-id.js";
import { acceptFindings } from "../../src/report/known/accept.js";
import { cellsOf } from "../../src/report/records.js";
import { fc } from "../support/properties.js";
import { execution, finishedScan } from "../support/scans.js";

const failing = (name, code, message, more = {}) => execution(name, { failures: [{ code, message }], ...more });
const finding = (check, selector, box = { x: 0, y: 0, width: 10, height: 10 }) => ({
  check,
  level: "warn",
  message: `It has ${check}.`,
  selector,
  box,
});
const EMAIL = finding("text-overflow", "p.email", { x: 20, y: 50, width: 500, height: 20 });
const outline = (cells, more = {}) =>
  finishedScan(cells, more).report.causes.map(
    ({ symptoms, cells: names }) => `${symptoms.map(({ label }) => label).join("+")} ${names.length}`,
  );

test("statuses and counts tell failures apart, and sizes, times and ports do not", () => {
  const groups = (...messages) =>
    outline(messages.map((message, index) => failing(`route${index}`, "READINESS_FAILED", message))).length;
  assert.equal(groups("It answered 404.", "It answered 403.", "It answered 500."), 3);
  assert.equal(groups("Expected 3 rows", "Expected 4 rows"), 2);
  assert.equal(groups("Over by 12 px after 1.5 s", "Over by 340 px after 20.25 s (and 2 more)"), 1);
  assert.equal(groups("GET http://127.0.0.1:3000/a failed", "GET http://localhost:4100/a failed"), 1);
});

test("an overflow of the page, the text behind it and an assertion in the same cells are one cause", () => {
  const page = (box) => finding("page-overflow", "div.card", box);
  const findings = [page({ x: 0, y: 40, width: 536, height: 90 }), EMAIL];
  const both = ["a/long small light", "a/long small dark"].map((name, index) =>
    failing(name, "ASSERTION_FAILED", `${index + 1} things stick out`, { findings }),
  );
  assert.deepEqual(outline(both), ["text-overflow+page-overflow+ASSERTION_FAILED+ASSERTION_FAILED 2"]);
  assert.deepEqual(outline([both[0], execution("a/long small dark", { findings })]), [
    "ASSERTION_FAILED 1",
    "text-overflow+page-overflow 2",
  ]);
  const elsewhere = page({ x: 0, y: 400, width: 900, height: 90 });
  assert.deepEqual(outline([execution("a", { findings: [elsewhere, EMAIL] })]), ["page-overflow 1", "text-overflow 1"]);
  assert.equal(
    outline([failing("a", "ASSERTION_FAILED", "No", { findings: [EMAIL, finding("leaked-value", "b")] })]).length,
    3,
    "Nothing says which of two findings an assertion is about.",
  );
});

test("a state that was not reached, and so looks like another, is one cause", () => {
  const findings = [finding("same-as-sibling", undefined)];
  for (const code of ["READINESS_FAILED", "STEP_FAILED", "MOCK_UNUSED"])
    assert.deepEqual(outline(["a/empty", "b/empty"].map((name) => failing(name, code, "No.", { findings }))), [
      `${code}+same-as-sibling 2`,
    ]);
});

test("under any filter a cause has the id of one of its findings, and every symptom is in a cause", () => {
  const checks = ["text-overflow", "page-overflow", "leaked-value", "blank-page", "same-as-sibling", "state-not-shown"];
  const findings = fc.array(fc.tuple(fc.constantFrom(...checks), fc.constantFrom("a", "b")), { maxLength: 4 });
  fc.assert(
    fc.property(fc.array(fc.tuple(findings, fc.boolean(), fc.boolean()), { minLength: 1, maxLength: 8 }), (specs) => {
      const cells = specs.map(([found, fails], index) =>
        execution(`route${index % 2}/state${index}`, {
          findings: found.map(([check, selector]) => finding(check, selector)),
          ...(fails && { failures: [{ code: "ASSERTION_FAILED", message: "No" }] }),
        }),
      );
      const kept = cells.filter((_, index) => specs[index]![2]);
      const whole = finishedScan(cells);
      const sightingsIn = (scan, cell) =>
        findCauses(scan).filter(
          ({ cause }) => cause.cells.includes(cellName(cell)) && cause.symptoms[0]!.label !== "ASSERTION_FAILED",
        );
      for (const cell of kept) {
        const ids = sightingsIn(whole, cell).flatMap(({ sightings }) => sightings.map(({ bug }) => bug[0].id));
        for (const { cause } of sightingsIn(finishedScan(kept), cell)) assert.ok(ids.includes(cause.id));
      }
      const seen = findCauses(whole).flatMap(({ sightings }) => sightings.flatMap(({ bug }) => bug));
      assert.equal(seen.length, cells.flatMap((cell) => [...cell.findings, ...cell.failures]).length);
    }),
  );
});

test("a known cause is fixed only where it was looked for, and is new again with a failure of its own", () => {
  const names = ["a/success small light", "a/success small dark"];
  const first = finishedScan(names.map((name) => execution(name, { findings: [EMAIL] })));
  const known = acceptFindings(first, { cells: cellsOf(first), accepts: () => [], isThorough: true });
  const fixedIn = (cells, checked = { off: [] as string[], isSwept: false }) =>
    finishedScan(cells, {
      known,
      configured: 2,
      cells: Object.fromEntries(names.map((name) => [name, { levels: {}, checked }])),
    }).report.fixed.length;
  const clean = names.map((name) => execution(name));
  assert.equal(fixedIn(clean), 1);
  assert.equal(fixedIn(clean.slice(1)), 0);
  assert.equal(fixedIn(clean, { off: ["text-overflow"], isSwept: false }), 0);
  assert.equal(fixedIn([clean[0], failing(names[1], "PAGE_ERROR", "Boom")]), 0);
  const statusOf = (cell) => finishedScan([cell], { known }).report.causes.map(({ status }) => status);
  assert.deepEqual(statusOf(execution(names[0], { findings: [EMAIL] })), ["known"]);
  assert.deepEqual(statusOf(failing(names[0], "ASSERTION_FAILED", "No", { findings: [EMAIL] })), ["new"]);
});

test("a crop has its place, outlined and at the picture's own scale, wherever that lies", () => {
  const picture = new PNG({ width: 1000, height: 700 });
  const length = (most) => fc.integer({ min: 1, max: most });
  const place = fc.record({
    x: fc.integer({ min: -50, max: 1100 }),
    y: fc.integer({ min: -50, max: 800 }),
    width: length(1500),
    height: length(900),
  });
  fc.assert(
    fc.property(place, fc.constantFrom(500, 1000), (box, cssWidth) => {
      const scale = 1000 / cssWidth;
      const isInside = box.x * scale < 1000 && box.y * scale < 700 && box.x + box.width > 0 && box.y + box.height > 0;
      const crop = drawCrop([{ picture, box }], cssWidth);
      assert.equal(crop !== undefined, isInside);
      if (!crop) return;
      const { width, data } = PNG.sync.read(crop);
      assert.ok(width >= 390 * scale && width <= 640 * scale);
      assert.ok(data.includes(Buffer.from([255, 45, 120, 255])));
    }),
    { numRuns: 40 },
  );
});
