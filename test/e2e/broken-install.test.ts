import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { assertRefused, casesProject, project, ROOT, start } from "../support/project.js";

test(
  "a file of Statecraft's that is missing or broken ends the scan, and is named",
  { timeout: 120_000 },
  async (t) => {
    const copy = project(t, { "package.json": fs.readFileSync(path.join(ROOT, "package.json")) });
    fs.cpSync(path.join(ROOT, "dist"), copy.path("dist"), { recursive: true });
    fs.symlinkSync(path.join(ROOT, "node_modules"), copy.path("node_modules"), "junction");
    const site = casesProject(t, (await serve(t)).url, { home: {} });
    const scan = (): Promise<unknown> =>
      start(process.execPath, [copy.path("dist/src/bin.js"), "scan"], { cwd: site.dir, signal: t.signal }).done;

    for (const file of ["entry.js", "browser/origin.bundle.js"]) {
      copy.move(`dist/workers/${file}`, "aside");
      assertRefused(await scan(), "INSTALL_FAILED", new RegExp(`workers.${file.replace("/", ".")} is missing`));
      copy.move("aside", `dist/workers/${file}`);
    }
    copy.write({ "dist/workers/entry.js": 'import "./gone.js";' });
    assertRefused(await scan(), "INSTALL_FAILED", /Could not load .*entry\.js: .*gone\.js/);
  },
);
