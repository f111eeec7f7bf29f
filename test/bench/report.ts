// How fast a report of 5,000 cells shows and filters. Its cells are copies of a real scan's, each with its own file.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { EXAMPLE_FOLDER, startExample } from "../../scripts/example-server.js";
import { withCauses } from "../../src/pipeline/explain/explain.js";
import { artifactPath } from "../../src/report/artifacts.js";
import { totalsOf } from "../../src/report/coverage.js";
import { launch } from "../support/browser.js";
import { project, ROOT } from "../support/project.js";
import { cleanUps, median } from "./measure.js";

const CELLS = 5000;
const t = cleanUps();
const app = await startExample();
const site = project(t);
const { report } = await site.scan([
  "--config",
  path.join(EXAMPLE_FOLDER, "statecraft.config.mts"),
  "--base-url",
  app.url,
]);
await app.stop();
const executions = Array.from({ length: CELLS }, (_, index) => {
  const source = report.executions[index % 60]!;
  const cell = { ...source, routeId: `${source.routeId}-${Math.floor(index / 60)}` };
  fs.cpSync(site.path(source.screenshotPath!), site.path(artifactPath(cell)));
  return { ...cell, screenshotPath: artifactPath(cell) };
});
const { renderHtml } = await import(pathToFileURL(path.join(ROOT, "dist/src/pipeline/render/html.js")).href);
const large = { ...report, executions, summary: { ...report.summary, ...totalsOf(executions), configured: CELLS } };
site.write({
  ".statecraft/report/index.html": await renderHtml(
    withCauses({ report: large, records: { args: [], cells: {} } as any }),
  ),
});

const PAINTED = "await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));";
const choose = (name, value) =>
  `const { ${name} } = document.forms.filters; ${name}.value = "${value}"; ${name}.dispatchEvent(new Event("change", { bubbles: true }));`;
const actions = {
  "filter to failed": choose("status", "failed"),
  "filter back to all": choose("status", ""),
  "filter to dark": choose("theme", "dark"),
  "filter back to both themes": choose("theme", ""),
  "open the inspector": 'document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));',
  "next failure": 'document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));',
};
const browser = await launch(t);
const rounds: Record<string, number>[] = [];
for (let round = 0; round < 5; round++) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  let pictures = 0;
  page.on("request", (request) => (pictures += Number(request.url().endsWith(".png"))));
  await page.goto(pathToFileURL(site.path(".statecraft/report/index.html")).href);
  const figures = {
    "first screen, usable (ms)": await page.evaluate<number>(
      `(async () => { await document.querySelector(".tile img").decode(); ${PAINTED} return performance.now(); })()`,
    ),
    "pictures loaded by then": pictures,
  };
  for (const [name, code] of Object.entries(actions)) {
    await page.waitForTimeout(500);
    figures[`${name} (ms)`] = await page.evaluate(
      `(async () => { const start = performance.now(); ${code} ${PAINTED} return performance.now() - start; })()`,
    );
  }
  rounds.push(figures);
  await page.close();
}
console.table(
  Object.fromEntries(
    Object.keys(rounds[0]!).map((name) => [name, Math.round(median(rounds.map((round) => round[name]!)))]),
  ),
);
await t.run();
