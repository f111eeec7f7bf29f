import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsIn, OTHER_BROWSER, STOCK_FIREFOX_ONLY } from "../support/modes.js";
import { assertPassed, casesProject } from "../support/project.js";
import { script } from "../support/shows.js";
import { serveWays, WAYS, WAYS_CONFIG } from "../support/ways.js";
import { serveAndLogWrites } from "../support/writes.js";

const MODES = { modes: [OTHER_BROWSER] };
const NOT_RUN = ["worker-socket"];
// There are no service or shared workers and no pings, and the fetch of a closed pop-up never ends. The next test has that one.
const HELD_BACK = Object.keys(WAYS).filter(
  (way) => !NOT_RUN.includes(way) && !/^(service-worker|shared-worker|pop-up-fetch|ping)/.test(way),
);

test("no way of sending gets a write out of Firefox", STOCK_FIREFOX_ONLY, async (t) => {
  const mocked = { mocks: [{ url: "/api/items", json: [] }], ready: "text=Written" };
  const afterMock = 'if ((await (await fetch("/api/items")).json()).length === 0) write()';
  const visits = {
    honest: ["write()", { ready: "text=Written" }],
    mocked: [afterMock, mocked],
    clicked: ["go.onclick = write", { steps: [{ click: "#go" }], ready: "text=Written" }],
    "passed-on": [
      afterMock,
      { ...mocked, hooks: 'beforeNavigate: ({ context }) => context.route("**/sink/**", (route) => route.continue())' },
    ],
    ...Object.fromEntries(NOT_RUN.map((way) => [way, [afterMock, mocked]])),
  };
  const pick = (part) => Object.fromEntries(Object.entries(visits).map(([name, visit]) => [name, visit[part]]));
  const app = await serveWays(t, pick(0), (page) => (NOT_RUN.includes(page) ? [page] : HELD_BACK));
  const { report } = await casesProject(t, app.url, pick(1), { ...WAYS_CONFIG, ...MODES }).scan([
    "--mode",
    OTHER_BROWSER,
  ]);
  assertPassed(...Object.values(cellsIn(report, OTHER_BROWSER)));
  assert.deepEqual(
    report.skipped!.map(({ routeId }) => routeId),
    NOT_RUN,
  );
  assert.deepEqual(
    app.arrived().filter((write) => !write.startsWith("honest/")),
    [],
  );
  // A pop-up's form or a frame that goes may come too late.
  const missing = HELD_BACK.filter((way) => !app.arrived().includes(`honest/${way}`));
  assert.deepEqual(
    missing.filter((way) => !["pop-up-form", "leaving", "removed"].includes(way)),
    [],
  );
});

test("nothing gets out as a page, a frame or a pop-up goes", async (t) => {
  const send =
    'if (localStorage.draft) { const to = "/sink" + (opener ?? top).location.pathname; navigator.sendBeacon(to); fetch(to, { method: "POST", keepalive: true }).catch(() => {}); }';
  const flood = `const { port1, port2 } = new MessageChannel(); let sent = 0;
    port1.onmessage = () => { if (sent++ % 3000 === 0) { ${send} } port2.postMessage(0); };`;
  const app = await serveAndLogWrites(t, {
    "/leaves": script(
      `show("Draft"); for (const type of ["pagehide", "unload", "visibilitychange", "beforeunload"]) addEventListener(type, () => { ${send} })`,
    ),
    "/floods": script(`show("Draft"); ${flood} window.start = () => port2.postMessage(0)`),
    "/works": script(`show("Draft"); window.start = () => void new Worker("/works.js")`),
    "/works.js": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/javascript" })
        .end('setInterval(() => fetch("/sink", { method: "POST" }).catch(() => {}), 5)'),
    "/frames":
      script(`show("Draft"); for (let n = 0; n < 5; n++) { const frame = document.body.appendChild(document.createElement("iframe"));
      frame.contentWindow.eval(${JSON.stringify(send)}); frame.remove(); }`),
    "/pops": script(`show("Draft"); const popUp = open(); popUp?.eval(${JSON.stringify(send)}); popUp?.close()`),
  });
  const start = 'async assert({ page }) { await page.evaluate("window.start?.()"); await page.waitForTimeout(300); }';
  const cases = ["leaves", "floods", "works", "frames", "pops"].flatMap((name) =>
    [1, 2, 3].map((n) => [`${name}-${n}`, { path: `/${name}`, localStorage: { draft: "1" }, hooks: start }]),
  );
  const { report } = await casesProject(t, app.url, Object.fromEntries(cases), MODES).scan(["--mode", OTHER_BROWSER]);
  assertPassed(...report.executions);
  assert.deepEqual(app.writes, []);
});
