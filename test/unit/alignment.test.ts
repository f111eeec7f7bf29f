import assert from "node:assert/strict";
import { test } from "node:test";
import { compose } from "../../src/baselines/partial/compose.js";
import { Alignment } from "../../src/shared/alignment/alignment.js";
import { eachDifference, type Bitmap } from "../../src/shared/alignment/parts.js";
import { alignedDiff } from "../../workers/visual/aligned-diff.js";
import { fc } from "../support/properties.js";

const [WIDTH, SIDE_BAR, ROW, INK] = [120, 30, 20, { top: 5, height: 10 }];

function noise(seed: number, x: number, y: number): number {
  const mixed = Math.imul(Math.imul(seed + 1, 0x9e3779b1) ^ (x * 7919 + y * 104729), 0x85ebca6b);
  return (mixed >>> 20) & 127;
}

/** A list of rows, each with a pattern that its number gives, and a side bar whose own rows stay where they are. */
function picture(rows: number[], hasSideBar: boolean, height = rows.length * ROW + 200): Bitmap {
  const data = Buffer.alloc(WIDTH * height * 4, 255);
  function write(seed, top, left, right) {
    for (let y = top; y < Math.min(height, top + INK.height); y++)
      for (let x = left; x < right; x++)
        data.fill(noise(seed, x, y - top), (y * WIDTH + x) * 4, (y * WIDTH + x) * 4 + 3);
  }
  rows.forEach((seed, index) => write(seed, index * ROW + INK.top, SIDE_BAR + 12, WIDTH - 10));
  for (let index = 0; hasSideBar && index < 6; index++) write(900 + index, index * 27 + 3, 2, SIDE_BAR - 2);
  return { width: WIDTH, height, data };
}

const rowBox = (index, height = INK.height) => ({ x: SIDE_BAR + 12, y: index * ROW + INK.top, width: 68, height });
const edited = (rows, kind, at, seed) =>
  ({ insert: rows.toSpliced(at, 0, seed), remove: rows.toSpliced(at, 1), reword: rows.with(at, seed) })[kind];
const ROWS = Array.from({ length: 12 }, (_, index) => index);
const kinds = fc.constantFrom("insert", "remove", "reword");

test("any two pictures are cut into parts that cover both, and equal parts are equal", () => {
  const rows = fc.array(fc.nat(5), { maxLength: 9 });
  fc.assert(
    fc.property(rows, rows, fc.boolean(), fc.constantFrom(undefined, 130), (old, now, hasSideBar, height) => {
      const pictures = { before: picture(old, hasSideBar, height), after: picture(now, hasSideBar, height) };
      const { leaves } = new Alignment(pictures, 1);
      for (const side of ["before", "after"] as const)
        assert.equal(
          leaves.reduce((sum, leaf) => sum + leaf[side].width * leaf[side].height, 0),
          WIDTH * pictures[side].height,
        );
      for (const leaf of leaves.filter(({ kind }) => kind === "same"))
        eachDifference(pictures, leaf, () => assert.fail("A part that is called equal differs."));
    }),
  );
});

test("the diff marks an inserted row, and not what it pushes down or off the screen", () => {
  fc.assert(
    fc.property(fc.nat(7), fc.boolean(), fc.constantFrom(undefined, 215), (at, hasSideBar, height) => {
      const pictures = {
        before: picture(ROWS, hasSideBar, height),
        after: picture(edited(ROWS, "insert", at, 50), hasSideBar, height),
      };
      const { isChanged } = alignedDiff(new Alignment(pictures, 1), {}).compared;
      const marked = Array.from({ length: pictures.after.height }, (_, y) => y).filter((y) =>
        Array.from({ length: WIDTH }).some((_, x) => isChanged(x, y)),
      );
      assert.deepEqual([marked[0], marked.length], [rowBox(at).y, INK.height]);
    }),
    { numRuns: 40 },
  );
});

test("accepting one of two changes gives the picture that has only that one", () => {
  const places = fc.record({ upper: fc.integer({ min: 0, max: 3 }), lower: fc.integer({ min: 6, max: 9 }) });
  fc.assert(
    fc.property(
      kinds,
      kinds,
      places,
      fc.boolean(),
      fc.boolean(),
      (first, second, { upper, lower }, takesUpper, hasSideBar) => {
        const withLower = edited(ROWS, second, lower, 60);
        const both = edited(withLower, first, upper, 50);
        const pictures = { before: picture(ROWS, hasSideBar), after: picture(both, hasSideBar) };
        const placeOf = (kind, index) =>
          kind === "remove" ? { ...rowBox(index, 12), y: index * ROW - 6 } : rowBox(index);
        const blend = compose(new Alignment(pictures, 1), [
          { box: placeOf(first, upper), side: takesUpper ? "after" : "before" },
          { box: placeOf(second, lower + both.length - withLower.length), side: takesUpper ? "before" : "after" },
        ]);
        const rows = takesUpper ? edited(ROWS, first, upper, 50) : withLower;
        // Two pictures of one height are taken for a screen's.
        const expected = picture(rows, hasSideBar, both.length === ROWS.length ? pictures.after.height : undefined);
        assert.ok(blend?.data.equals(expected.data));
      },
    ),
  );
});

test("like bars that a shift has rounded anew are not taken for each other", () => {
  function bars(top: number): Bitmap {
    const { data } = picture([], false, 400);
    for (let bar = 0; bar < 8; bar++) {
      const [from = 0, to = 0] = [0, 19.5].map((more) => Math.round(top + bar * 37.3 + more));
      for (let y = from; y < to; y++) data.fill(200, (y * WIDTH + 10) * 4, (y * WIDTH + 100) * 4);
    }
    return { width: WIDTH, height: 400, data };
  }
  const pictures = { before: bars(10), after: bars(10.4) };
  const differing = new Alignment(pictures, 1).leaves.filter(({ kind }) => kind === "differs");
  assert.ok(differing.length > 0 && differing.every(({ before, after }) => before.height + after.height === 1));
});
