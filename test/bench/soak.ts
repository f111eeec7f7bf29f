// Time a cell and peak memory must stay flat from 200 to 2,000 cells, and memory over 200 rounds of watch.
import assert from "node:assert/strict";
import { serve } from "../support/app.js";
import { project } from "../support/project.js";
import { printed } from "./edits.js";
import { cleanUps, watchMemory } from "./measure.js";

const t = cleanUps();
const app = await serve(t, { "*": `<h1>Orders</h1><table>${"<tr><td>HB-1<td>Shipped<td>$12.00".repeat(40)}</table>` });

async function soak(cells, isolation) {
  const routes = Array.from({ length: cells / 4 }, (_, n) => ({
    id: `page-${n}`,
    path: `/${n}`,
    states: [{ id: "success", ready: "table" }],
  }));
  const site = project(t).configure({ baseURL: app.url, routes, isolation, viewports: undefined, themes: undefined });
  const startedAt = performance.now();
  const { child, done } = site.start(["scan"]);
  const stopWatching = watchMemory(child.pid);
  await done;
  const result = {
    isolation,
    cells,
    msPerCell: Math.round((performance.now() - startedAt) / cells),
    peakMiB: stopWatching(),
  };
  assert.equal(site.report().summary.passed, cells);
  return result;
}

/** The peak of each quarter of the rounds. */
async function soakWatch() {
  const site = project(t, { "page.html": "<h1>Start</h1>" });
  const { url } = await serve(t, {
    "*": (_, response) => response.setHeader("content-type", "text/html").end(site.read("page.html")),
  });
  const watching = site
    .configure({ baseURL: url, routes: [{ id: "home", path: "/" }], themes: undefined })
    .start(["watch"]);
  await printed(watching, /Captured 2 of them/);
  const peaks: number[] = [];
  while (peaks.length < 4) {
    const stopWatching = watchMemory(watching.child.pid);
    for (let round = 0; round < 50; round++) {
      site.write({ "page.html": `<h1>Round ${round}: ${round % 2 ? "NaN" : "fine"}</h1>` });
      await printed(watching, /Captured 2 of them/);
    }
    peaks.push(stopWatching());
  }
  watching.child.kill();
  await watching.done;
  return peaks;
}

const peaks = await soakWatch();
console.log(`Peak MiB of each 50 rounds of watch: ${peaks.join(", ")}`);
assert.ok(peaks[3]! <= peaks[0]! * 1.15, "Memory grew by more than 15% over the rounds of watch.");
for (const isolation of ["context", "state"]) {
  const small = await soak(200, isolation);
  const large = await soak(2000, isolation);
  console.table([small, large]);
  assert.ok(large.msPerCell <= small.msPerCell * 1.15, "Time a cell grew by more than 15%.");
  assert.ok(large.peakMiB <= small.peakMiB * 1.25, "Peak memory grew by more than 25%.");
}
await t.run();
