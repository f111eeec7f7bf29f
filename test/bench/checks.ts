// What the default checks add to a scan of the example, and how their time grows with a page.
import fs from "node:fs";
import path from "node:path";
import { EXAMPLE_FOLDER, startExample } from "../../scripts/example-server.js";
import { CHECK_IDS } from "../../workers/checks/registry.js";
import { launch } from "../support/browser.js";
import { project, ROOT } from "../support/project.js";
import { cleanUps, median } from "./measure.js";

const t = cleanUps();
const app = await startExample();
t.after(() => app.stop());
const declared = JSON.stringify(path.join(EXAMPLE_FOLDER, "statecraft.declared.config.mts"));
const off = JSON.stringify(Object.fromEntries(CHECK_IDS.map((id) => [id, "off"])));
const site = project(t, {
  "on.mts": `export { default } from ${declared};`,
  "off.mts": `import config from ${declared}; export default { ...config, checks: ${off} };`,
  "statecraft/long-customer.json": fs.readFileSync(path.join(EXAMPLE_FOLDER, "statecraft/long-customer.json")),
});
const times = { on: [] as number[], off: [] as number[] };
for (let round = 0; round < 3; round++) {
  for (const mode of ["on", "off"] as const) {
    times[mode].push((await site.scan(["--config", `${mode}.mts`, "--base-url", app.url])).report.summary.wallMs);
  }
}
console.log(times, `The checks add ${((median(times.on) / median(times.off) - 1) * 100).toFixed(1)}%.`);

const inspector = fs.readFileSync(path.join(ROOT, "dist/workers/browser/inspect.bundle.js"), "utf8");
const page = await (await launch(t)).newPage();
for (const elements of [2500, 5000, 10_000, 20_000]) {
  await page.setContent(
    '<div style="border: 1px solid"><h3>Order</h3><p>Shipped to <b>Westport</b></p><a>Open</a></div>'.repeat(
      elements / 5,
    ),
  );
  const settings = JSON.stringify({ checks: CHECK_IDS.filter((id) => id !== "a11y"), exempt: [], failedImages: [] });
  const ms = await page.evaluate<number>(`(async () => { ${inspector}; document.body.offsetHeight;
    const start = performance.now(); await bundle.inspect(${settings}); return performance.now() - start; })()`);
  console.log(`${elements} elements: ${Math.round(ms)} ms`);
}
await t.run();
