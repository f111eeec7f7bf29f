// A single file and a list of accepted changes, as their first release wrote them. The samples are never rewritten.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { readAccepted } from "../../src/baselines/lists.js";
import { casesProject } from "../support/project.js";
import { startReview } from "../support/review.js";
import { storedByVersion1 } from "../support/scans.js";

const sample = (name) => fs.readFileSync(new URL(`samples/review-1/${name}`, import.meta.url));

test("a single file of version 1 is accepted from, on top of what was accepted before", async (t) => {
  const site = casesProject(t, "http://127.0.0.1:1", { home: {} }).write({
    "report.html": sample("report.html"),
    "statecraft/accepted.json": `\uFEFF${String(sample("accepted.json")).replaceAll("\n", "\r\n")}`,
  });
  const { stderr } = await site.run(["approve", "--from", "report.html", "--cause", "8bac984450"]);
  assert.match(stderr, /1 changed, 0 unchanged\./);
  const [entry] = Object.values(readAccepted(site.dir));
  assert.deepEqual([Object.keys(entry!.changes), entry!.passes], [["2f6080633e", "8bac984450"], entry!.seen]);
});

test("a scan of the first release can be reviewed", async (t) => {
  const { address } = await startReview(t, storedByVersion1(t));
  assert.match(await (await fetch(address)).text(), /class="tile"[^]*data-action="accepted"/);
});
