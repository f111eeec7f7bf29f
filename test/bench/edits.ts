// The loop of a working day on a Vite dev server: --changed after an edit, and watch.
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pagesApp, pageSource } from "../frameworks/pages-app.js";
import { captured } from "../support/changed.js";
import { BIN } from "../support/project.js";
import { measure, median } from "./measure.js";

const PAGE = "src/pages/page-7.jsx";
const ONE_CELL = ["--route", "page-7", "--viewport", "mobile", "--theme", "light"];

/** Resolves once `watch` prints this, from now on. */
export async function printed({ child, output }, words: RegExp) {
  const from = output.stderr.length;
  while (!words.test(output.stderr.slice(from))) await once(child.stderr, "data");
}

export async function measureEdits(t, rounds: number) {
  const site = await pagesApp(t, { viewports: undefined, themes: undefined });
  const timeOf = async (...args) => (await measure([BIN, "scan", ...args], { cwd: site.dir })).ms;
  const times = { whole: [], edited: [], filtered: [], verdict: [], cell: [] } as Record<string, number[]>;
  await timeOf(...ONE_CELL);
  for (let round = 0; round < rounds; round++) {
    times.filtered!.push(await timeOf(...ONE_CELL));
    times.whole!.push(await timeOf());
    site.write({ [PAGE]: pageSource(`Edit ${round}`) });
    times.edited!.push(await timeOf("--changed"));
    assert.equal(captured({ report: site.report() }).length, 4);
  }
  const watching = site.start(["watch"]);
  await printed(watching, /Watching\. Report/);
  for (let round = 0; round < rounds * 2 + 1; round++) {
    site.write({ [PAGE]: pageSource("Total: NaN") });
    await printed(watching, /Captured 4 of them/);
    await sleep(300);
    const savedAt = performance.now();
    site.write({ [PAGE]: pageSource(`Total: ${round}`) });
    await printed(watching, /fixed page-7/);
    times.verdict!.push(performance.now() - savedAt);
    await printed(watching, /Captured 4 of them/);
    times.cell!.push(...site.report().executions.flatMap((cell) => (cell.capturedAt ? [] : cell.durationMs)));
  }
  watching.child.kill();
  await watching.done;
  const { whole, edited, filtered, verdict, cell } = Object.fromEntries(
    Object.entries(times).map(([name, all]) => [name, Math.round(median(all))]),
  ) as any;
  const ratio = (a, b) => (a / b).toFixed(2);
  console.log(`\nOne page of 15 edited: ${edited} ms. A whole scan: ${whole} ms. Ratio ${ratio(whole, edited)}`);
  console.log(`From a save to its verdict: ${verdict} ms, or ${ratio(verdict, cell)} warm cells of ${cell} ms.`);
  console.log(`A cold scan of that cell: ${filtered} ms. Ratio ${ratio(filtered, verdict)}`);
}
