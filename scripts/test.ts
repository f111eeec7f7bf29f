// Node 20's test runner expands no globs, so the files are listed here. Arguments select files by name.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

// These take too long for `npm test`, so each has a command of its own.
const LONG_SUITES = ["frameworks", "stress", "workflows"];

const { values, positionals: wanted } = parseArgs({
  options: { suite: { type: "string" } },
  allowPositionals: true,
});
const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts") && !file.includes("node_modules"))
  .filter((file) => LONG_SUITES.find((suite) => file.startsWith(suite)) === values.suite)
  .filter((file) => wanted.length === 0 || wanted.some((part) => file.includes(part)))
  .map((file) => path.join("test", file));
if (files.length === 0) throw new Error(`No test file matches ${wanted.join(", ")}.`);

spawnSync(process.execPath, ["test/support/code-cache.cjs"], { stdio: "inherit" });
const flags = ["--import", "tsx", "--test", "--test-concurrency=2", "--test-reporter=spec"];
process.exitCode = spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" }).status ?? 1;
