import assert from "node:assert/strict";
import { test } from "node:test";
import pidtree from "pidtree";
import { never, serve } from "../support/app.js";
import { isRunning } from "../support/processes.js";
import { assertFailed, assertPassed, assertRefused, casesProject, POSIX_ONLY, until } from "../support/project.js";

const SLEEP =
  "(await import('node:child_process')).execFileSync(process.execPath, ['-e', 'setTimeout(() => {}, 900000)'])";
const waitFor = (file) => `while (!fs.existsSync("${file}")) await new Promise((resolve) => setTimeout(resolve, 20));`;
const BROWSER_PID = `const cdp = await context.browser().newBrowserCDPSession();
  const pid = (await cdp.send("SystemInfo.getProcessInfo")).processInfo.find(({ type }) => type === "browser").id;
  fs.appendFileSync("browsers", pid + "\\n");`;
const browsersOf = (site) => new Set(site.read("browsers").trim().split("\n"));

test("a stuck or spinning hook or page fails its own cell, naming the step", async (t) => {
  const app = await serve(t, {
    "*": "<h1>Hello</h1>",
    "/early": "<script>for (;;);</script>",
    "/late": "<script>onload = () => setTimeout(() => { for (;;); })</script>",
  });
  const { cells } = await casesProject(
    t,
    app.url,
    {
      stuck: { hooks: "beforeNavigate: () => new Promise(() => {})" },
      spins: { hooks: "assert() { for (;;); }" },
      blocked: { hooks: `async afterNavigate() { ${SLEEP} }` },
      early: {},
      late: { ready: "h2" },
      fine: {},
    },
    { timeouts: { cell: 8000 }, workers: 2 },
  ).scan();
  assertFailed(cells.stuck, "TIMEOUT", /in the beforeNavigate hook/);
  assertFailed(cells.spins, "TIMEOUT", /in the assert hook.*blocked its thread/);
  assert.ok(cells.spins.screenshotPath && cells.spins.diagnostics.navigationStatus === 200);
  assertFailed(cells.blocked, "TIMEOUT", /in the afterNavigate hook/);
  assertFailed(cells.early, "TIMEOUT", /in navigation/);
  assertFailed(cells.late, "TIMEOUT", /in readiness/);
  assertPassed(cells.fine);
});

test("stray exits, rejections and throws land on their owner, never on a bystander", async (t) => {
  const app = await serve(t);
  const later = (deed) =>
    `const timer = setInterval(() => { if (fs.existsSync("next")) { clearInterval(timer); ${deed} } }, 10);`;
  const { cells, report, stderr } = await casesProject(
    t,
    app.url,
    {
      exits: { hooks: "beforeNavigate() { try { process.exit(0); } catch {} }" },
      rejects: { hooks: 'assert() { Promise.reject(new Error("dangling")); }' },
      handler: { hooks: 'beforeNavigate: ({ page }) => page.route("**/*", () => { throw new Error("in a route"); })' },
      waits: { hooks: 'afterNavigate({ page }) { page.waitForResponse("**/never"); }' },
      timer: { hooks: `assert() { ${later('throw new Error("from a timer");')} }` },
      event: { hooks: `beforeNavigate({ page }) { page.once("load", () => { ${later("process.exit(3);")} }); }` },
      bystander: {
        hooks: 'async afterNavigate() { fs.writeFileSync("next", ""); await new Promise((r) => setTimeout(r, 100)); }',
      },
    },
    { workers: 1 },
  ).scan();
  assertFailed(cells.exits, "HOOK_FAILED", /process\.exit\(0\)/);
  assertFailed(cells.rejects, "HOOK_FAILED", /rejected promise: dangling/);
  assertFailed(cells.handler, "HOOK_FAILED", /in a route/);
  assertPassed(cells.waits, cells.timer, cells.event, cells.bystander);
  assert.equal(report.warnings?.length, 2);
  assert.match(stderr, /Warning: After timer\/success small light had finished.*from a timer/);
  assert.match(stderr, /Warning: After event\/success small light had finished.*process\.exit\(3\)/);
});

test("a finished cell's timer that spins costs the next cell nothing", async (t) => {
  const app = await serve(t);
  const { cells, report } = await casesProject(
    t,
    app.url,
    {
      culprit: { hooks: 'assert() { setInterval(() => { while (fs.existsSync("next")); }, 10); }' },
      bystander: {
        hooks: 'async afterNavigate() { fs.writeFileSync("next", ""); await new Promise((r) => setTimeout(r, 100)); }',
      },
    },
    { workers: 1, timeouts: { cell: 8000 } },
  ).scan();
  assertPassed(cells.bystander);
  assert.match(report.warnings![0]!, /culprit\/success small light.*blocked/);
});

test("dialogs, pop-ups and downloads are dismissed, unless the scenario wants them", async (t) => {
  const app = await serve(t, {
    "*": "<h1>Hello</h1>",
    "/dialogs": '<script>alert(1); prompt(2); if (!confirm(3)) document.write("<h1>No</h1>")</script>',
    "/leave": "<button>Edit</button><script>onbeforeunload = (event) => event.preventDefault()</script>",
    "/popup":
      '<script>const other = open("/dialogs"); setInterval(() => { if (other.closed) document.body.innerHTML = "<h1>Closed</h1>" }, 20)</script>',
    "/download": '<h1>Hi</h1><a href="/file" download></a><script>document.querySelector("a").click()</script>',
    "/file": (_, response) => response.writeHead(200, { "content-disposition": "attachment" }).end("x"),
  });
  const { report } = await casesProject(t, app.url, {
    dialogs: { ready: "h1" },
    leave: {
      ready: "h1",
      hooks: 'async afterNavigate({ page }) { await page.click("button"); await page.goto("/next"); }',
    },
    popup: { ready: "h1" },
    download: { ready: "h1" },
    wanted: {
      hooks: `async assert({ page }) {
        page.once("dialog", (dialog) => dialog.accept());
        assert.equal(await page.evaluate("confirm(1)"), true);
        const [popup] = await Promise.all([page.waitForEvent("popup"), page.evaluate('void open("/other")')]);
        assert.equal(await popup.textContent("h1"), "Hello");
      }`,
    },
  }).scan();
  assertPassed(...report.executions);
});

test("a dead browser is replaced once for all workers, and the interrupted cells run again", async (t) => {
  const app = await serve(t);
  const site = casesProject(
    t,
    app.url,
    {
      killer: {
        hooks: `async afterNavigate({ context }) { ${BROWSER_PID} if (fs.existsSync("killed")) return; ${waitFor("busy")} fs.writeFileSync("killed", ""); process.kill(pid, "SIGKILL"); }`,
      },
      bystander: {
        hooks: `async afterNavigate({ context }) { ${BROWSER_PID} fs.writeFileSync("busy", ""); ${waitFor("killed")} }`,
      },
      later: { hooks: `async afterNavigate({ context }) { ${BROWSER_PID} }` },
    },
    { workers: 2 },
  );
  assertPassed(...(await site.scan()).report.executions);
  assert.equal(browsersOf(site).size, 2);
});

test("a second crash is BROWSER_CRASHED, and a browser that keeps dying ends the run", async (t) => {
  const app = await serve(t);
  const killer = { hooks: `async afterNavigate({ context }) { ${BROWSER_PID} process.kill(pid, "SIGKILL"); }` };
  const renderer = {
    hooks:
      'async afterNavigate({ page, context }) { fs.appendFileSync("tries", "x"); await (await context.newCDPSession(page)).send("Page.crash"); }',
  };
  const site = casesProject(t, app.url, { killer, one: {}, renderer, two: {} }, { workers: 2 });
  const { cells } = await site.scan();
  assertFailed(cells.killer, "BROWSER_CRASHED", /The browser died/);
  assertFailed(cells.renderer, "BROWSER_CRASHED", /renderer/);
  assertPassed(cells.one, cells.two);

  const doomed = casesProject(t, app.url, { a: killer, b: killer, c: killer, d: killer, e: killer });
  assertRefused(await doomed.run(["scan"]), "BROWSER_UNSTABLE", /keeps dying/);
  assert.deepEqual(doomed.list(".statecraft"), [".gitignore"]);
});

test("a browser whose context will not close is replaced before it is used again", POSIX_ONLY, async (t) => {
  const app = await serve(t);
  const site = casesProject(
    t,
    app.url,
    {
      freezer: { hooks: `async assert({ context }) { ${BROWSER_PID} process.kill(pid, "SIGSTOP"); }` },
      next: { hooks: `async assert({ context }) { ${BROWSER_PID} }` },
    },
    { workers: 1 },
  );
  assertPassed(...(await site.scan()).report.executions);
  assert.equal(browsersOf(site).size, 2);
  assert.deepEqual([...browsersOf(site)].filter(isRunning), []);
});

test("when the app dies mid-run, the affected cells say so", async (t) => {
  const app = await serve(t, {
    "*": "<h1>Hello</h1>",
    "/waiting": '<script>fetch("/api").catch(() => {})</script>',
    "/api": never,
  });
  const site = casesProject(
    t,
    app.url,
    { before: {}, waiting: { ready: "h1" }, after: {} },
    { workers: 1, timeouts: { readiness: 900_000, cell: 900_000 } },
  );
  const scanning = site.scan();
  await until(() => app.requests.includes("/api"));
  app.stop();
  const { cells } = await scanning;
  assertPassed(cells.before);
  for (const cell of [cells.waiting, cells.after]) assertFailed(cell, "NAVIGATION_FAILED", /stopped answering/);
  const good = site.read(".statecraft/report/statecraft.json");
  assertRefused(await site.run(["scan"]), "APP_UNREACHABLE", new RegExp(`${app.url}.*REFUSED`));
  assert.equal(site.read(".statecraft/report/statecraft.json"), good);
});

for (const [signal, code, hook, flags] of [
  ["SIGINT", 130, "for (;;);", []],
  ["SIGTERM", 143, SLEEP, []],
  ["SIGTERM", 143, "await new Promise(() => {})", ["--ndjson"]],
] as const) {
  test(`${signal} ${flags.join()} ends a stuck scan with ${code}, and leaves nothing behind`, POSIX_ONLY, async (t) => {
    const app = await serve(t);
    const hooks = `async afterNavigate() { setTimeout(() => {}); fs.writeFileSync("stuck", ""); ${hook} }`;
    const site = casesProject(t, app.url, { home: { hooks } }, { timeouts: { cell: 900_000 } }).write({
      ".statecraft/report/index.html": "old",
    });
    const { child, done } = site.start(["scan", ...flags]);
    await until(() => site.exists("stuck"));
    const descendants = await pidtree(child.pid!);
    child.kill(signal);
    assert.equal((await done).code, code);
    await until(() => !descendants.some(isRunning));
    assert.deepEqual(site.list(".statecraft"), [".gitignore", "report"]);
    assert.equal(site.read(".statecraft/report/index.html"), "old");
  });
}

test("a config that throws from a timer ends the run cleanly", async (t) => {
  const app = await serve(t);
  const site = casesProject(t, app.url, {
    home: { hooks: 'async assert() { fs.writeFileSync("now", ""); await new Promise(() => {}); }' },
  });
  const timer =
    'import fs from "node:fs"; setInterval(() => { if (fs.existsSync("now")) throw new Error("tick"); }, 20);';
  site.write({ "statecraft.config.mts": timer + site.read("statecraft.config.mts") });
  assertRefused(await site.run(["scan"]), "INTERNAL_ERROR", /tick/);
  assert.deepEqual(site.list(".statecraft"), [".gitignore"]);
});

test("floods and huge messages are capped, with the number dropped", async (t) => {
  const app = await serve(t, {
    "/flood": '<script>for (let n = 0; n < 100000; n++) console.error("error " + n)</script>',
    "/huge": '<script>console.error("x".repeat(3e8)); throw new Error("y".repeat(5e6))</script>',
  });
  const { cells } = await casesProject(t, app.url, { flood: {}, huge: {} }).scan();
  assert.equal(cells.flood.diagnostics.consoleErrors.length, 50);
  assert.equal(cells.flood.diagnostics.dropped.consoleErrors, 99_950);
  assert.match(cells.huge.diagnostics.consoleErrors[0], /^x{1900,2000}… \[cut off\]$/);
  assertFailed(cells.huge, "PAGE_ERROR", /^Error: y{1900,2000}… \[cut off\]$/);
});

test("input past a limit is refused", async (t) => {
  const refuse = async (config, message) =>
    assertRefused(
      await casesProject(t, "http://127.0.0.1:1", { a: {} }, config).run(["scan"]),
      "CONFIG_INVALID",
      message,
    );
  await refuse({ themes: Array.from({ length: 20_001 }, (_, n) => `t${n}`) }, /20001 cells, and the limit is 20000/);
  await refuse(
    { themes: ["t".repeat(65)], workers: 65, viewports: { a: { width: 8193, height: 1 } } },
    /8192[^]*64 characters[^]*1 to 64/,
  );
});
