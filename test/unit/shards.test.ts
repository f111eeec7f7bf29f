import assert from "node:assert/strict";
import { test } from "node:test";
import { shardOf } from "../../src/report/shards.js";
import { fc } from "../support/properties.js";

const deal = (cells, total) => Array.from({ length: cells }, (_, position) => shardOf(position, total));

test("every cell goes to one shard, and their sizes differ by one at most", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 500 }), fc.integer({ min: 1, max: 40 }), (cells, total) => {
      const dealt = deal(cells, total);
      const sizes = Array.from({ length: total }, (_, index) => dealt.filter((shard) => shard === index + 1).length);
      assert.equal(
        sizes.reduce((sum, size) => sum + size),
        cells,
      );
      assert.ok(Math.max(...sizes) - Math.min(...sizes) <= 1);
    }),
  );
});

test("each shard gets wide and narrow cells alike", () => {
  for (const total of [2, 3, 4, 5, 8]) {
    const wide = deal(total * total * 4, total).filter((_, position) => position % 4 >= 2);
    assert.equal(wide.filter((shard) => shard === 1).length, total * 2);
  }
});
