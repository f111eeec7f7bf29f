import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { importsOf } from "../../scripts/declarations.js";
import { serve } from "../support/app.js";
import { connectMcp } from "../support/mcp.js";
import { project, ROOT } from "../support/project.js";
import { runTeamTests } from "../support/team-tests.js";
import { succeed, tool } from "./support.js";

const OLDEST_PLAYWRIGHT = "@playwright/test@1.45.0";
const OTHER_PLAYWRIGHT = "@playwright/test@1.64.1";

test("the package, as its users get it", async (t) => {
  const app = await serve(t);

  // Packed from a copy, so that no build replaces dist/ under another test.
  const source = project(t);
  const files = await succeed(ROOT, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of files.split("\0").filter((name) => name && fs.existsSync(path.join(ROOT, name)))) {
    fs.cpSync(path.join(ROOT, file), source.path(file));
  }
  await succeed(source.dir, [
    "sh",
    "-c",
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm source",
  ]);
  fs.symlinkSync(path.join(ROOT, "node_modules"), source.path("node_modules"));
  await succeed(source.dir, ["npm", "pack"]);
  const tarball =
    process.env.STATECRAFT_TARBALL ?? source.path(source.list(".").find((file) => file.endsWith(".tgz"))!);

  async function initAndScan(site, statecraft, env = {}) {
    await succeed(site.dir, [...statecraft, "init"], env);
    await succeed(site.dir, [...statecraft, "scan", "--base-url", app.url], env);
    assert.equal(site.report().summary.passed, 4);
  }

  await t.test("it holds only what it needs, and passes publint and are-the-types-wrong", async () => {
    const listing = (await succeed(ROOT, ["tar", "-tzf", tarball])).trim().split("\n");
    const allowed =
      /^package\/(package\.json|README\.md|LICENSE|action\.yml|dist\/((report\.schema|files)\.json|third-party-licences\.txt|templates\/.*|(src|workers|chunks)\/.*\.(c?js|d\.c?ts)))$/;
    assert.deepEqual(
      listing.filter((file) => !allowed.test(file)),
      [],
    );
    assert.ok(listing.includes("package/action.yml"));
    await succeed(ROOT, [tool("publint"), "run", tarball, "--strict"]);
    await succeed(ROOT, [tool("attw"), tarball, "--profile", "esm-only"]);
  });

  await t.test("its declarations import only what it depends on", () => {
    const { dependencies } = JSON.parse(source.read("package.json"));
    const imported = fs
      .readdirSync(source.path("dist"), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".d.ts"))
      .flatMap((file) => importsOf(source.path(`dist/${file}`)));
    assert.ok(imported.includes("playwright"));
    assert.deepEqual(
      imported.filter((name) => !name.startsWith(".") && !(name in dependencies)),
      [],
    );
  });

  for (const type of [undefined, "module"]) {
    await t.test(`from the tarball, in a ${type ?? "CommonJS"} project`, async () => {
      const site = project(t, { "package.json": JSON.stringify({ name: "consumer", type }) });
      await succeed(site.dir, ["npm", "install", "-D", tarball]);
      assert.deepEqual(
        site.list("node_modules").filter((name) => /^(next|react|typescript|tsx)$|chrom/.test(name)),
        [],
      );
      await initAndScan(site, ["npx", "--no", "statecraft"]);

      const tsc = [
        process.execPath,
        path.join(ROOT, "node_modules/typescript/bin/tsc"),
        "--noEmit",
        "--strict",
        "--target",
        "es2022",
      ];
      const starter = ["statecraft.config.mts", "statecraft/scenarios/home/success.mts"];
      await succeed(site.dir, [...tsc, "--module", "nodenext", "--skipLibCheck", ...starter]);
      await succeed(site.dir, ["npm", "install", "-D", "@types/node@20"]);
      site.write({
        "wrong.mts":
          'import { defineConfig } from "statecraft-ui";\n// @ts-expect-error\ndefineConfig({ baseURL: 1, routes: [] });',
      });
      for (const resolution of [
        ["--module", "nodenext"],
        ["--module", "esnext", "--moduleResolution", "bundler"],
      ]) {
        await succeed(site.dir, [
          ...tsc,
          ...resolution,
          "--types",
          "node",
          "--lib",
          "esnext,dom",
          ...starter,
          "wrong.mts",
        ]);
      }

      const load = createRequire(site.path("index.js"));
      for (const subpath of Object.keys(load("statecraft-ui/package.json").exports)) {
        const specifier = path.posix.join("statecraft-ui", subpath);
        const attributes = specifier.endsWith(".json") ? ' with { type: "json" }' : "";
        await succeed(site.dir, [
          process.execPath,
          "--input-type=module",
          "-e",
          `import "${specifier}"${attributes}; `,
        ]);
        await succeed(site.dir, [process.execPath, "--input-type=commonjs", "-e", `require("${specifier}")`]);
      }

      const Ajv = createRequire(path.join(ROOT, "test/package/tools/index.js"))("ajv");
      const validate = new Ajv({ validateFormats: false }).compile(load("statecraft-ui/report.schema.json"));
      const report = JSON.parse(site.read(".statecraft/report/statecraft.json"));
      assert.equal(validate({ ...report, fromALaterRelease: 1 }), true);
      assert.equal(validate({ ...report, executions: [{}] }), false);

      for (const name of ["playwright", "playwright-core"])
        fs.rmSync(site.path(`node_modules/${name}`), { recursive: true });
      assert.match(await succeed(site.dir, ["node_modules/.bin/statecraft", "--help"]), /scan/);
      assert.match(await succeed(site.dir, ["node_modules/.bin/statecraft", "--version"]), /\d+\.\d+\.\d+/);
    });
  }

  for (const [version, extension] of [
    [OLDEST_PLAYWRIGHT, "cts"],
    [OLDEST_PLAYWRIGHT, "mts"],
    ["@playwright/test", "cts"],
  ] as const) {
    await t.test(`in a team's .${extension} tests, with ${version}`, async () => {
      const site = project(t, { "package.json": "{}" });
      await succeed(site.dir, ["npm", "install", "-D", tarball, version, "@types/node@20"]);
      await runTeamTests(t, site, "@playwright/test", extension);
      const tsc = [
        process.execPath,
        path.join(ROOT, "node_modules/typescript/bin/tsc"),
        "--noEmit",
        "--strict",
        "--skipLibCheck",
      ];
      await succeed(site.dir, [...tsc, "--module", "nodenext", `team.spec.${extension}`]);
    });
  }

  await t.test("its MCP server needs no more packages", async () => {
    const site = project(t, { "package.json": "{}" });
    await succeed(site.dir, ["npm", "install", "-D", tarball]);
    assert.equal(site.exists("node_modules/@modelcontextprotocol"), false);
    const { call } = await connectMcp(t, site, [app.url], {}, site.path("node_modules/statecraft-ui/dist/src/bin.js"));
    assert.equal((await call("look", { path: "/" })).status, "passed");
  });

  await t.test("from a git URL", async () => {
    const site = project(t, { "package.json": "{}" });
    // npm hands git the path still percent-encoded, so this one folder has a plain name.
    const clone = fs.mkdtempSync(path.join(path.dirname(site.dir), "statecraft-git-"));
    t.after(() => fs.rmSync(clone, { recursive: true }));
    await succeed(source.dir, ["git", "clone", "-q", "--bare", ".", clone]);
    await succeed(site.dir, ["npm", "install", `git+${pathToFileURL(clone).href}`]);
    await initAndScan(site, ["npx", "--no", "statecraft"]);
  });

  await t.test("as a one-off npx run, where nothing is installed", async () => {
    const site = project(t);
    await initAndScan(site, ["npx", "--yes", `file:${tarball}`]);
    assert.deepEqual(site.list("."), [".statecraft", "statecraft", "statecraft.config.mts"]);
  });

  await t.test("under pnpm, beside another Playwright whose expect works on the scenario's page", async () => {
    const site = project(t, { "package.json": "{}" });
    await succeed(site.dir, [tool("pnpm"), "add", "-D", "--config.hoist=false", tarball, OTHER_PLAYWRIGHT]);
    assert.equal(site.list("node_modules/.pnpm").filter((name) => name.startsWith("playwright-core@")).length, 2);
    await initAndScan(site, [tool("pnpm"), "exec", "statecraft"]);
    assert.match(site.read("node_modules/statecraft-ui/action.yml"), /npx --no -- statecraft github/);
    assert.match(await succeed(site.dir, ["npx", "--no", "--", "statecraft", "github", "--help"]), /--exit-code/);
    site.write({
      "statecraft/scenarios/home/success.mts": `import { expect } from "@playwright/test";
        export default { async assert({ page, theme }) {
          await expect(page).toHaveTitle("App");
          await expect(page.getByRole("heading")).toBeVisible();
          if (theme === "dark") await expect(page.locator("h1")).toHaveText("Goodbye", { timeout: 500 });
        } };`,
    });
    await succeed(site.dir, ["sh", "-c", `node_modules/.bin/statecraft scan --base-url ${app.url}; test $? = 1`]);
    for (const { theme, failures } of site.report().executions) {
      assert.match(JSON.stringify(failures), theme === "dark" ? /ASSERTION_FAILED.*Goodbye.*Hello/ : /^\[\]$/);
    }
  });
});
