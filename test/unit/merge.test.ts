import { test } from "node:test";
import { readShards } from "../../src/pipeline/merge/shards.js";
import { assertThrown, storedByVersion1 } from "../support/scans.js";

test("a wrong set of shards is refused", async (t) => {
  const site = storedByVersion1(t);
  const merge =
    (...folders) =>
    () =>
      readShards(site.dir, ["shard-1", ...folders]);
  await assertThrown(merge(), "MERGE_REFUSED", /Missing: shard 2\/2/);
  await assertThrown(merge("shard-2", "shard-2"), "MERGE_REFUSED", /repeated/);
  await assertThrown(merge(".statecraft"), "MERGE_REFUSED", /not a shard/);
  await assertThrown(merge("nowhere"), "REPORT_NOT_FOUND", /nowhere/);
  const file = "shard-2/report/statecraft.json";
  site.write({ [file]: site.read(file).replace("artifacts/steady", "artifacts/../../steady") });
  await assertThrown(merge("shard-2"), "REPORT_INVALID", /screenshotPath/);
});
