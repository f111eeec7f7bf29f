// Publishes a tiny set whose every file holds the given label, with the built publisher and no browser.
import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";

const { Staging } = await import(new URL("../../dist/src/output/staging.js", import.meta.url).href);
const label = process.argv[2];
const staging = await Staging.open(process.cwd());
try {
  const folder = path.join(staging.artifactsFolder, "home", label);
  mkdirSync(folder, { recursive: true });
  appendFileSync(path.join(folder, "a-light.png"), label);
  await staging.commit({
    report: {
      executions: [
        { routeId: "home", stateId: label, viewportId: "a", theme: "light", screenshotPath: "set", findings: [] },
      ],
    },
    records: label,
    json: label,
    html: label,
  });
} finally {
  await staging.close();
}
