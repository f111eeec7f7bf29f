// test/package/ runs the same tests against the packed package, with the oldest Playwright.
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { project, ROOT } from "../support/project.js";
import { runTeamTests } from "../support/team-tests.js";

test("a team's own Playwright tests can check their page, and force its state", async (t) => {
  const site = project(t, { "package.json": "{}" });
  fs.mkdirSync(site.path("node_modules"));
  fs.symlinkSync(ROOT, site.path("node_modules/statecraft-ui"), "junction");
  fs.symlinkSync(path.join(ROOT, "node_modules/playwright"), site.path("node_modules/playwright"), "junction");
  await runTeamTests(t, site, "playwright/test", "mts");
});
