// Time a cell and peak memory must stay flat from 200 to 2,000 cells.
import assert from "node:assert/strict";
import { serve } from "../support/app.js";
import { project } from "../support/project.js";
import { cleanUps, watchMemory } from "./measure.js";

const t = cleanUps();
const app = await serve(t, { "*": `<h1>Orders</h1><table>${"<tr><td>HB-1<td>Shipped<td>$12.00".repeat(40)}</table>` });

async function soak(cells) {
  const routes = Array.from({ length: cells / 4 }, (_, n) => ({
    id: `page-${n}`,
    path: `/${n}`,
    states: [{ id: "success", ready: "table" }],
  }));
  const site = project(t).configure({ baseURL: app.url, routes, viewports: undefined, themes: undefined });
  const startedAt = performance.now();
  const { child, done } = site.start(["scan"]);
  const stopWatching = watchMemory(child.pid);
  await done;
  const result = { cells, msPerCell: Math.round((performance.now() - startedAt) / cells), peakMiB: stopWatching() };
  assert.equal(site.report().summary.passed, cells);
  return result;
}

const small = await soak(200);
const large = await soak(2000);
await t.run();
console.table([small, large]);
assert.ok(large.msPerCell <= small.msPerCell * 1.15, "Time a cell grew by more than 15%.");
assert.ok(large.peakMiB <= small.peakMiB * 1.25, "Peak memory grew by more than 25%.");
