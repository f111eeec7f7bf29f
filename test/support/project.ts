import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { parseReport } from "../../src/report/parse-report.js";

// Keeps the tests out of the home folder.
process.env.STATECRAFT_KEY = "for the tests";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = path.join(ROOT, "dist/src/bin.js");
const CODE_CACHE = path.join(ROOT, "test/support/code-cache.cjs");
export const ONE_CELL = { viewports: { small: { width: 400, height: 300 } }, themes: ["light"] };
export const FAULTY_FS = { NODE_OPTIONS: `-r ${JSON.stringify(path.join(ROOT, "test/support/faulty-fs.cjs"))}` };
export const POSIX_ONLY = { skip: process.platform === "win32" };

/** A module of the build, for code that needs the bundles or threads that only the build has. */
export const built = (file) => import(pathToFileURL(path.join(ROOT, "dist", file)).href);

export function start(command, args, options) {
  const child = spawn(command, args, { ...options, env: { ...process.env, ...options.env }, stdio: "pipe" });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const done = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
  return { child, output, done };
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 2400, `Never came true: ${condition}`);
    await sleep(25);
  }
}

/** A throwaway project, in a folder whose name has a space and an accent. */
export function project(t, files = {}, prefix = path.join(os.tmpdir(), "state é-")) {
  const dir = fs.realpathSync(fs.mkdtempSync(prefix));
  t.after(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  const self = {
    dir,
    path: (file) => path.join(dir, file),
    exists: (file) => fs.existsSync(self.path(file)),
    read: (file) => fs.readFileSync(self.path(file), "utf8"),
    list: (folder) => fs.readdirSync(self.path(folder)).toSorted(),
    move: (from, to) => fs.renameSync(self.path(from), self.path(to)),
    write(more: Record<string, string | Buffer>) {
      for (const [file, content] of Object.entries(more)) {
        fs.mkdirSync(path.dirname(self.path(file)), { recursive: true });
        fs.writeFileSync(self.path(file), content);
      }
      return self;
    },
    configure: (config) =>
      self.write({ "statecraft.config.mts": `export default ${JSON.stringify({ ...ONE_CELL, ...config })};` }),
    start: (args, env = {}) => start(process.execPath, ["-r", CODE_CACHE, BIN, ...args], { cwd: dir, env }),
    run: (args, env = {}) => self.start(args, env).done,
    report: () => parseReport(self.read(".statecraft/report/statecraft.json")),
    async scan(args: string[] = [], env = {}) {
      const result = await self.run(["scan", ...args], env);
      assert.ok(result.code === 0 || result.code === 1, `Exit ${result.code}:\n${result.stderr}`);
      const report = self.report();
      const cells = Object.fromEntries(
        report.executions.map((cell) => [cell.stateId === "success" ? cell.routeId : cell.stateId, cell]),
      );
      return { ...result, report, cells: cells as Record<string, any> };
    },
    picture: (cell) => PNG.sync.read(fs.readFileSync(self.path(cell.screenshotPath))),
    pixel(cell, x = 5, y = 5) {
      const { data, width } = self.picture(cell);
      return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
    },
  };
  return self.write(files);
}

/** One route a case. A case has a `path` (default: its id), `hooks` as source text, and any other key of a state. */
export function casesProject(t, baseURL, cases, config = {}) {
  const files = {};
  const routes = Object.entries<any>(cases).map(([id, { path: routePath = `/${id}`, hooks, ...state }]) => {
    if (hooks)
      files[`${id}.mts`] =
        `import assert from "node:assert/strict"; import fs from "node:fs";\nexport default { ${hooks} };`;
    return { id, path: routePath, states: [{ id: "success", ...(hooks && { setup: `./${id}.mts` }), ...state }] };
  });
  return project(t, files).configure({ baseURL, routes, ...config });
}

export function assertPassed(...cells) {
  for (const cell of cells)
    assert.deepEqual(cell.failures, [], `${cell.routeId}/${cell.stateId}: ${JSON.stringify(cell.failures)}`);
}

export function assertFailed(cell, code, message) {
  assert.deepEqual(
    cell.failures.map((failure) => failure.code),
    [code],
    `${cell.routeId}: ${JSON.stringify(cell.failures)}`,
  );
  assert.match(cell.failures[0].message, message);
}

export function assertRefused(result, code, message) {
  assert.equal(result.code, 2, result.stderr);
  assert.match(result.stderr, new RegExp(`Error ${code}:`));
  assert.match(result.stderr, message);
  assert.doesNotMatch(result.stderr, /^\s+at .*:\d+/m);
}
