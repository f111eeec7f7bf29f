import assert from "node:assert/strict";
import { test } from "node:test";
import { html, never, redirect, serve } from "../support/app.js";
import { assertFailed, assertPassed, casesProject, project } from "../support/project.js";

test("hooks run in order around the page, with the theme set before any script", async (t) => {
  const app = await serve(t, {
    "/app/home": `<script>window.early = [document.documentElement.dataset.theme,
      matchMedia("(prefers-color-scheme: dark)").matches, matchMedia("(prefers-reduced-motion: reduce)").matches]</script>`,
  });
  const hooks = `
    beforeNavigate({ page, context, route, state, viewport }) {
      assert.deepEqual([page.url(), route, state, viewport], ["about:blank", { id: "home", path: "/home?q=1" }, { id: "success" }, { width: 400, height: 300 }]);
      assert.equal(page.context(), context);
    },
    async afterNavigate({ page }) { await page.evaluate('document.body.style.background = "#0f0"'); },
    async assert({ page, theme, navigation }) {
      assert.deepEqual(await page.evaluate("early"), [theme, theme === "dark", true]);
      const url = "${app.url}/app/home?q=1";
      assert.deepEqual(navigation, { requestedUrl: url, url, status: 200 });
      await page.evaluate('document.body.style.background = "#f00"');
    }`;
  const site = casesProject(
    t,
    `${app.url}/app`,
    { home: { path: "/home?q=1", hooks } },
    { themes: ["light", "dark", "brand"] },
  );
  const { code, report, cells } = await site.scan();
  assertPassed(...report.executions);
  assert.equal(code, 0);
  assert.deepEqual(site.pixel(cells.home), [0, 255, 0]);
  assert.deepEqual([site.picture(cells.home).width, site.picture(cells.home).height], [400, 300]);
  assert.equal(cells.home.screenshotPath, ".statecraft/artifacts/home/success/small-brand.png");
  assert.equal(cells.home.url, `${app.url}/app/home?q=[REDACTED]`);
});

test("each failure has the code of its step, and keeps the evidence that exists", async (t) => {
  const app = await serve(t, {
    "*": "<h1>Hello</h1>",
    "/reset": (request) => request.socket.destroy(),
    "/hang": never,
    "/image": '<img src="/hang">',
    "/font": `<script>onload = () => { const face = new FontFace("x", "url(/hang)"); document.fonts.add(face); face.load(); }</script>`,
    "/throws": '<script>throw new TypeError("boom")</script>',
    "/console": '<script>console.error("bad thing")</script>',
    "/request": '<script src="/reset?key=hunter2"></script>',
  });
  const site = casesProject(
    t,
    app.url,
    {
      misspelt: { hooks: "beforNavigate() {}" },
      missing: { setup: "./nowhere.mts" },
      before: { hooks: 'beforeNavigate() { throw new Error("early"); }' },
      after: { hooks: 'afterNavigate() { throw "late"; }' },
      reset: {},
      ready: { ready: "table" },
      image: {},
      font: {},
      camera: { hooks: 'afterNavigate: ({ page }) => page.evaluate("delete window.CSSStyleSheet")' },
      asserts: { hooks: 'assert() { throw new Error("wrong text"); }' },
      closed: { hooks: "beforeNavigate: ({ page }) => page.close()" },
      throws: {},
      console: {},
      request: {},
      fine: {},
    },
    { timeouts: { readiness: 2500 } },
  );
  const { code, cells, stderr } = await site.scan();
  assert.equal(code, 1);
  assertFailed(cells.misspelt, "SCENARIO_INVALID", /beforNavigate.*Did you mean "beforeNavigate"/);
  assertFailed(cells.missing, "SCENARIO_INVALID", /no file at .*nowhere\.mts/);
  assertFailed(cells.before, "HOOK_FAILED", /beforeNavigate hook: early/);
  assertFailed(cells.after, "HOOK_FAILED", /afterNavigate hook: late/);
  assertFailed(cells.reset, "NAVIGATION_FAILED", /net::ERR_/);
  assertFailed(cells.ready, "READINESS_FAILED", /2500 ms.*"table"/);
  assertFailed(cells.image, "READINESS_FAILED", /load event/);
  assertFailed(cells.font, "READINESS_FAILED", /font/);
  assertFailed(cells.camera, "SCREENSHOT_FAILED", /Could not take/);
  assertFailed(cells.asserts, "ASSERTION_FAILED", /^wrong text$/);
  assertFailed(cells.closed, "NAVIGATION_FAILED", /closed/);
  assertFailed(cells.throws, "PAGE_ERROR", /TypeError: boom/);
  assertPassed(cells.console, cells.request, cells.fine);
  assert.deepEqual(cells.console.diagnostics.consoleErrors, ["bad thing"]);
  assert.equal(cells.request.diagnostics.failedRequests[0].url, `${app.url}/reset?key=[REDACTED]`);
  const pictured = Object.keys(cells).filter((id) => cells[id].screenshotPath);
  assert.deepEqual(pictured, ["after", "ready", "image", "font", "asserts", "throws", "console", "request", "fine"]);
  assert.match(stderr, /asserts\/success small light \(\w+\)\n\s+ASSERTION_FAILED wrong text/);

  const failOn = { pageError: false, consoleError: true };
  const strict = await casesProject(t, app.url, { throws: {}, console: {} }, { failOn }).scan();
  assertPassed(strict.cells.throws);
  assertFailed(strict.cells.console, "CONSOLE_ERROR", /bad thing/);
  const timeouts = { navigation: 2500 };
  const slow = await casesProject(
    t,
    app.url,
    { request: {}, hang: {} },
    { failOn: { failedRequest: true }, timeouts },
  ).scan();
  assertFailed(slow.cells.request, "FAILED_REQUEST", /GET .*reset\?key=\[REDACTED\] failed/);
  assertFailed(slow.cells.hang, "NAVIGATION_FAILED", /timeouts\.navigation/);
});

test("another origin is never captured, and a late document fails where a history push does not", async (t) => {
  const other = await serve(t);
  const app = await serve(t, {
    "*": "<h1>Hello</h1>",
    "/away": redirect(other.url),
    "/moved": redirect("/here"),
    "/script": `<script>onload = () => location.assign("${other.url}")</script>`,
    "/reload": '<script>onload = () => location.assign("/here")</script>',
    "/push":
      '<script>onload = () => { history.pushState({}, "", "/pushed"); document.body.innerHTML = "<h1>Hi</h1>"; }</script>',
    "/frame": `<iframe src="${other.url}"></iframe>`,
  });
  const { cells } = await casesProject(t, app.url, {
    away: {},
    script: { ready: "h1" },
    hook: { hooks: `afterNavigate: ({ page }) => page.goto("${other.url}")` },
    reload: { ready: "h1" },
    within: { hooks: 'afterNavigate: ({ page }) => page.goto("/second")' },
    moved: {},
    push: { ready: "h1" },
    frame: {},
  }).scan();
  for (const cell of [cells.away, cells.script, cells.hook]) {
    assertFailed(cell, "NAVIGATION_FAILED", /left http.* for http/);
    assert.equal(cell.screenshotPath, null);
  }
  assertFailed(cells.reload, "READINESS_FAILED", /new document/);
  assertPassed(cells.within, cells.moved, cells.push, cells.frame);
  assert.equal(cells.push.url, `${app.url}/pushed`);
});

test("motion is suppressed, also in shadow roots and under a strict CSP", async (t) => {
  const box = `<style nonce="n">@keyframes in { from { background: red } to { background: #0f0 } }
    div { position: fixed; inset: 0; background: red; animation: in 99s 9s forwards }</style><div></div>`;
  const app = await serve(t, {
    "/strict": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html", "content-security-policy": "style-src 'nonce-n'" })
        .end(html(box)),
    "/shadow": `<p><template shadowrootmode="open">${box}</template></p>`,
    "/toast": `${box}<script>document.querySelector("div").onanimationend = (event) => event.target.remove()</script>`,
    "/scroll": `<p style="height:9000px"></p><p style="height:900px;background:#0f0"></p><script>onload = () => scrollTo({ top: 9200, behavior: "smooth" })</script>`,
  });
  const site = casesProject(
    t,
    app.url,
    { strict: {}, shadow: {}, toast: {}, scroll: {} },
    { failOn: { consoleError: true } },
  );
  for (const cell of (await site.scan()).report.executions) {
    assertPassed(cell);
    assert.deepEqual(site.pixel(cell, 50, 50), [0, 255, 0], cell.routeId);
  }
});

test("cells share nothing, and the report is the same for 1, 2 and 4 workers", async (t) => {
  const app = await serve(t, {
    "*": `<script>if (document.cookie || localStorage.a || sessionStorage.a) throw new Error("leak");
      document.cookie = "a=1"; localStorage.a = sessionStorage.a = 1</script><h1>Hello</h1>`,
  });
  const site = project(t, {
    "hooks.mts": `import { isMainThread } from "node:worker_threads";
      export default { async assert({ state, theme }) {
        if (state.id === "slow") await new Promise((resolve) => setTimeout(resolve, 300));
        if (isMainThread || (state.id === "bad" && theme === "dark")) throw new Error("no");
      } }`,
  }).configure({
    baseURL: app.url,
    themes: ["light", "dark"],
    routes: [{ id: "home", path: "/", states: ["slow", "bad", "ok"].map((id) => ({ id, setup: "hooks.mts" })) }],
  });
  const reports: string[] = [];
  for (const workers of ["1", "2", "4"]) {
    const { report } = await site.scan(["--workers", workers]);
    assert.equal(report.summary.failed, 1);
    reports.push(JSON.stringify(report, (key, value) => (/Ms$|At$/.test(key) ? 0 : value)));
  }
  assert.equal(reports[1], reports[0]);
  assert.equal(reports[2], reports[0]);
});

test("credentials in the base URL sign in, and reach no output", async (t) => {
  const app = await serve(t, {
    "*": (request, response) =>
      request.headers.authorization === `Basic ${btoa("me:hunter 2")}`
        ? response.writeHead(200, { "content-type": "text/html" }).end("<h1>In</h1>")
        : response.writeHead(401, { "www-authenticate": "Basic" }).end("Out"),
  });
  const site = casesProject(t, app.url.replace("//", "//me:hunter%202@"), { home: { ready: "h1" } });
  const { cells, stderr } = await site.scan();
  assertPassed(cells.home);
  assert.doesNotMatch(
    stderr + site.read(".statecraft/report/statecraft.json") + site.read(".statecraft/report/index.html"),
    /hunter/,
  );
});
