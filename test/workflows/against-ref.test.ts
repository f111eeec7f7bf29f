import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { acceptsConnections } from "../../src/shared/connections.js";
import { serve } from "../support/app.js";
import { api, filesIn, record } from "../support/back-end.js";
import { assertPassed, assertRefused, ONE_CELL, POSIX_ONLY, project, until } from "../support/project.js";

const GATE = ["--replay", "--against", "main", "--fail-on-new", "--config", "apps/web/statecraft.config.mts"];

const SERVER = `import fs from "node:fs"; import http from "node:http"; import { title } from "ui"; import colour from "paint";
fs.appendFileSync(process.env.STARTS, process.cwd() + "\\n");
const page = fs.readFileSync("page.html", "utf8").replace("TITLE", title + fs.readFileSync(".env", "utf8")).replace("COLOUR", colour).replace("API", process.env.API);
http.createServer((_, response) => response.setHeader("content-type", "text/html").end(page)).listen(process.env.PORT, "127.0.0.1");`;

const pageWith = (
  ifEmpty,
  address = "orders",
) => `<!doctype html><h1 style="color: COLOUR">TITLE</h1><main></main><script type="module">
  const orders = await (await fetch("API/${address}")).json();
  document.querySelector("main").textContent = orders.length ? orders.map(({ name }) => name).join(", ") : ${ifEmpty};</script>`;

/** A workspace whose app has a fixed port, a package of the workspace's own, an installed one, and an untracked .env. */
async function monorepo(t) {
  const back = await serve(t, {
    "*": api(
      ({ response }) => (
        response.setHeader("access-control-allow-origin", "*"),
        [
          { id: 1, name: "Ash Grove" },
          { id: 2, name: "Birch Lane" },
        ]
      ),
    ),
  });
  const free = await serve(t);
  free.stop();
  const outside = project(t, { starts: "" });
  const env = { API: back.url, PORT: String(free.port), STARTS: outside.path("starts") };
  const states = [{ id: "success" }, { id: "empty", derive: "empty" }];
  const config = {
    ...ONE_CELL,
    baseURL: free.url,
    webServer: { command: "node server.mjs", env },
    routes: [{ id: "orders", path: "/", states }],
  };
  const manifest = (name, more = {}) =>
    JSON.stringify({ name, version: "1.0.0", type: "module", main: "index.js", ...more });
  const app = project(t, {
    ".gitignore": "node_modules\n.env\n",
    "package.json": manifest("root", {
      workspaces: ["apps/*", "packages/*"],
      dependencies: { paint: "file:vendor/navy" },
    }),
    "packages/ui/package.json": manifest("ui"),
    "packages/ui/index.js": 'export const title = "Orders";',
    ...Object.fromEntries(
      ["navy", "red"].flatMap((colour) => [
        [`vendor/${colour}/package.json`, manifest("paint")],
        [`vendor/${colour}/index.js`, `export default "${colour}";`],
      ]),
    ),
    "apps/web/package.json": manifest("web"),
    "apps/web/.env": " of the shop",
    "apps/web/server.mjs": SERVER,
    "apps/web/page.html": pageWith('"No orders yet."'),
    "apps/web/statecraft.config.mts": `export default ${JSON.stringify(config)};`,
  });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: app.dir,
      encoding: "utf8",
      stdio: "pipe",
    });
  const install = () =>
    execFileSync("npm install --offline --no-audit --no-fund", { cwd: app.dir, shell: true, stdio: "pipe" });
  const commit = (files = {}) => (app.write(files), git("add", "-A"), git("commit", "-qm", "Change"));
  install();
  git("init", "-qb", "main");
  await record(app, GATE.slice(-2));
  commit();
  git("checkout", "-qb", "feature");
  /** The folders outside the project in which a server has started since the last call. */
  const basesStarted = () => {
    const folders = outside
      .read("starts")
      .split("\n")
      .filter((folder) => folder && !folder.startsWith(app.dir));
    outside.write({ starts: "" });
    return folders;
  };
  return { app, back, git, commit, install, basesStarted, port: free.port, url: free.url, outside };
}

const changedIn = ({ report }) =>
  report.executions.filter(({ status }) => status === "failed").map(({ stateId }) => stateId);

test("a commit that breaks the empty state is red, a harmless one is green, and the base is captured once", async (t) => {
  const { app, back, git, commit, basesStarted } = await monorepo(t);
  back.stop();
  commit({ "apps/web/page.html": `${pageWith('"No orders yet."')}<!-- tidied -->` });
  // The branch is judged against where it left, and not against what has landed since.
  git("checkout", "-q", "main");
  commit({ "packages/ui/index.js": 'export const title = "Landed later";' });
  git("checkout", "-q", "feature");
  const repository = filesIn(app.path(".git"));
  const harmless = await app.scan(GATE);
  assert.deepEqual(
    [harmless.code, harmless.report.executions.map(({ visual }) => visual?.status)],
    [0, ["match", "match"]],
    harmless.stderr,
  );
  const [folder, ...more] = basesStarted();
  assert.deepEqual([fs.existsSync(folder!), more, filesIn(app.path(".git"))], [false, [], repository]);
  assert.equal(git("status", "--porcelain"), "");

  commit({ "apps/web/page.html": pageWith("orders[0].name") });
  const broken = await app.scan(GATE);
  assert.deepEqual([broken.code, changedIn(broken), basesStarted()], [1, ["empty"], []], broken.stderr);

  // A base that throws is still compared.
  git("branch", "-f", "main");
  app.write({ "apps/web/page.html": pageWith('"No orders yet."') });
  const mended = await app.scan(GATE);
  assert.deepEqual(
    mended.cells.empty.failures.map(({ code }) => code),
    ["VISUAL_CHANGE"],
  );
  assert.match(mended.cells.empty.warnings.join(), /a base that did not go well.*TypeError/);

  app.write({
    "apps/web/page.html": '<!doctype html><h1 style="color: COLOUR">TITLE</h1><main>Ash Grove, Birch Lane</main>',
  });
  git("branch", "-f", "main", "HEAD~");
  const fixedText = await app.scan(GATE);
  assert.deepEqual(
    [fixedText.code, changedIn(fixedText), fixedText.report.causes?.map(({ cells }) => cells)],
    [1, [], [["orders/empty"]]],
  );
});

test("the base has its own workspace packages, dependencies and recording", async (t) => {
  const { app, git, commit, install } = await monorepo(t);
  app.write({ "packages/ui/index.js": 'export const title = "Not committed";' });
  const edited = await app.scan(GATE);
  assert.deepEqual(changedIn(edited), ["success", "empty"]);
  assert.doesNotMatch(edited.stderr, /npm ci/);
  assert.equal(git("status", "--porcelain"), " M packages/ui/index.js\n");
  git("checkout", "-q", ".");

  app.write({ "apps/web/page.html": pageWith('"No orders yet."', "v2/orders") });
  await record(app, GATE.slice(-2));
  commit();
  const moved = await app.scan(GATE);
  assert.deepEqual(
    [moved.code, moved.report.executions.map(({ visual }) => visual?.status)],
    [0, ["match", "match"]],
    moved.stderr,
  );

  app.write({ "package.json": app.read("package.json").replace("navy", "red") });
  install();
  fs.rmSync(app.path(".statecraft"), { recursive: true });
  const upgraded = await app.scan([...GATE, "--state", "success"], {
    npm_config_offline: "true",
    npm_config_audit: "false",
  });
  assert.match(upgraded.stderr, /npm ci/);
  assert.deepEqual(changedIn(upgraded), ["success"], upgraded.stderr);
});

test("a dialog that no longer opens is red, although exploring cannot find it any more", async (t) => {
  const { app, git, commit } = await monorepo(t);
  const withDialog = (action) =>
    `${pageWith('"No orders yet."')}<button onclick="document.querySelector('dialog').${action}()">Help</button><dialog><h2>Help</h2>Ask at the counter.</dialog>`;
  commit({ "apps/web/page.html": withDialog("showModal") });
  git("branch", "-f", "main");
  app.write({ "apps/web/page.html": withDialog("close") });
  assert.deepEqual(changedIn(await app.scan([...GATE, "--explore"])), ["help-dialog"]);
});

test("a shallow clone is told the command that mends it, and a server in the way is named", async (t) => {
  const { app, git, commit, port } = await monorepo(t);
  commit({ "notes.txt": "One more" });
  const clone = project(t);
  git("clone", "-q", "--depth=1", "--no-local", app.dir, clone.dir);
  const args = ["scan", ...GATE.with(2, "origin/main")];
  const shallow = await clone.run(args);
  assertRefused(shallow, "BASE_FAILED", /shallow[^]*fetch-depth: 0/);
  execFileSync(/git fetch.*/.exec(shallow.stderr)![0], { cwd: clone.dir, shell: true, stdio: "pipe" });
  assert.equal((await clone.run([...args, "--list", "--state", "success"])).code, 0);
  assertRefused(await app.run(["scan", ...GATE.with(2, "example.com")]), "USAGE", /neither a URL nor a ref/);

  const { server } = await serve(t);
  server.close().listen(port, "127.0.0.1");
  assertRefused(await app.run(["scan", ...GATE, "--state", "success"]), "BASE_FAILED", /did not start is running/);
});

test("Ctrl+C during the base leaves no server, no checkout and no trace", POSIX_ONLY, async (t) => {
  const { app, git, basesStarted, outside, url } = await monorepo(t);
  basesStarted();
  const repository = filesIn(app.path(".git"));
  const scan = app.start(["scan", ...GATE]);
  await until(() => outside.read("starts").includes("statecraft-base-"));
  scan.child.kill("SIGINT");
  assert.equal((await scan.done).code, 130);
  assert.deepEqual([basesStarted().map(fs.existsSync), await acceptsConnections(url)], [[false], false]);
  assert.deepEqual([filesIn(app.path(".git")), git("status", "--porcelain")], [repository, ""]);
  assertPassed(...(await app.scan(GATE)).report.executions);
});
