import { chmodSync, cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { buildSync } from "esbuild";
import { reportSchema } from "../src/report/schema.js";
import { withForwardSlashes } from "../src/shared/user-paths.js";
import { bundleEntry } from "./bundle-entry.js";
import { dropPrivateDeclarations } from "./declarations.js";
import { collectLicences } from "./licences.js";
import { runNode } from "./run.js";

rmSync("dist", { recursive: true, force: true });
runNode(["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"]);
const bundled = await Promise.all(["dist/src/bin.js", "dist/workers/entry.js"].map(bundleEntry));
writeFileSync("dist/third-party-licences.txt", collectLicences(bundled.flat()));
// It needs its library, which only the bundle has.
rmSync("dist/src/mcp", { recursive: true });
// Code that runs in the page goes there as one script.
for (const code of ["runtime", "explore", "origin", "login", "inspect.js", "in-mode.js"])
  rmSync(`dist/workers/browser/${code}`, { recursive: true });
buildSync({
  entryPoints: [
    "workers/browser/runtime/runtime.ts",
    "workers/browser/runtime/in-worker.ts",
    "workers/browser/runtime/network/pop-up.ts",
    "workers/browser/explore/explore.ts",
    "workers/browser/origin/origin.ts",
    "workers/browser/login/login.ts",
    "workers/browser/inspect.ts",
    "workers/browser/in-mode.ts",
  ],
  outdir: "dist/workers/browser",
  entryNames: "[name].bundle",
  bundle: true,
  globalName: "bundle",
  minify: true,
  target: "chrome120",
});
rmSync("dist/templates", { recursive: true });
cpSync("templates", "dist/templates", { recursive: true, filter: (source) => !source.endsWith("script") });
buildSync({
  entryPoints: ["templates/report/script/script.ts", "templates/report/script/waiting.ts"],
  outdir: "dist/templates/report",
  bundle: true,
  format: "esm",
});
chmodSync("dist/src/bin.js", 0o755);
dropPrivateDeclarations("dist", ["dist/src/index.d.ts", "dist/src/playwright/index.d.cts"]);

const schema = { title: "Statecraft report", ...toJsonSchema(reportSchema) };
writeFileSync("dist/report.schema.json", `${JSON.stringify(schema, null, 2)}\n`);

// A scan checks that these are there before it starts a thread.
const files = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter((name) => /\.(js|eta|css)$/.test(name));
writeFileSync("dist/files.json", JSON.stringify(files.map(withForwardSlashes).toSorted()));
