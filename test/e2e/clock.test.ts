import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertPassed, ROOT } from "../support/project.js";
import { javascript, later, script, showsProject } from "../support/shows.js";

const PATIENT = { timeouts: { readiness: 60_000, cell: 120_000 } };

/** Gives a script 5 s to come. */
const AWAIT_SDK = `show("Loading…"); let waited = 0; const poll = setInterval(() => {
  if (window.sdk) return clearInterval(poll), show("Ready");
  if ((waited += 100) > 5000) throw new Error("No SDK"); }, 100);`;
const ENDLESS = "(function turn(now) { document.body.dataset.now = now; requestAnimationFrame(turn); })();";

test("time passes between actions and during a request, and timers fire in a browser's order", async (t) => {
  const app = await serve(t, {
    "/api": json(1),
    "/sdk.js": later(600, javascript("window.sdk = 1")),
    "/guard": `<button id="go">Go</button>${script(`const last = []; const counts = [0, 0, 0];
      const began = performance.now(); await fetch("/api"); const rate = 1000 / (performance.now() - began);
      go.onclick = ({ timeStamp }) => {
        [performance.now(), Date.now(), timeStamp].forEach((now, at) => { if (!(now - last[at] < 800)) counts[at]++; last[at] = now; });
        show(counts + " " + rate); };
      show("Idle")`)}`,
    "/order": script(`const log = []; let last = 0;
      const note = (name) => { if (performance.now() < last) log.push("back"); last = performance.now(); if (name) show((log.push(name), log.join(" "))); };
      let ticks = 0; const id = setInterval(() => note("tick" + ++ticks) || (ticks === 4 && clearInterval(id)), 200);
      setInterval(() => ticks < 4 && note("slow"), 700); setTimeout(note, 500, "timeout"); setTimeout(note, 2500, "late");
      const began = performance.now();
      (function frame() { note(); document.body.dataset.now = last; last - began < 3000 ? requestAnimationFrame(frame) : note("drawn"); })();`),
    "/sdk": script(`${AWAIT_SDK} setTimeout(() => (window.sdk = 1), 1200)`),
    "/fetched": script(`${AWAIT_SDK} setTimeout(() => import("/sdk.js"), 1700)`),
    "/countdown": script(
      `let left = 50; setInterval(() => --left ? show("Leaving in " + left) : location.assign("/api"), 100)`,
    ),
    "/toast": script(`${ENDLESS} show("Saved"); await sleep(4000); show("Orders")`),
  });
  const freeze = { time: "2026-01-15T09:00:00Z" };
  const { report } = await showsProject(
    t,
    app.url,
    {
      guard: {
        freeze,
        hooks: 'async afterNavigate({ page }) { await page.waitForSelector("text=Idle"); await page.dblclick("#go"); }',
        steps: [{ click: "#go" }, { click: "#go" }],
        shows: /3,3,3 1000$/,
      },
      order: { shows: /^tick1 tick2 timeout tick3 slow tick4 late drawn$/ },
      sdk: { shows: /Ready/ },
      fetched: { shows: /Ready/ },
      countdown: { shows: /Leaving in [23]\d/ },
      toast: { shows: /Saved/ },
    },
    PATIENT,
  ).scan();
  assertPassed(...report.executions);
});

test("a retry is waited for, however long its answer takes to reach the page", async (t) => {
  const app = await serve(t, {
    "/retrying": script(`show("Loading");
      for (const wait of [1000, 2000, 4000]) { await fetch("/api"); await sleep(wait); } await fetch("/api"); show("Failed")`),
  });
  const hooks = `beforeNavigate: ({ page }) =>
    page.route("**/api", (route) => new Promise((done) => setTimeout(done, 250)).then(() => route.fallback()))`;
  const retrying = { hooks, mocks: [{ url: "/api", status: 500 }], shows: /Failed/ };
  assertPassed(
    (await showsProject(t, app.url, { retrying }, { ...PATIENT, checks: { "silent-failure": "off" } }).scan()).cells
      .retrying,
  );
});

test("an optional font that comes late is used, and motion in a closed shadow root is at its end", async (t) => {
  const folder = path.join(ROOT, "node_modules/playwright-core/lib/vite/traceViewer");
  const icons = fs.readFileSync(
    path.join(
      folder,
      fs.readdirSync(folder).find((name) => name.endsWith(".ttf"))!,
    ),
  );
  const face = (display) =>
    `@font-face { font-family: ${display}; src: url(/icons.ttf?${display}); font-display: ${display} }`;
  const app = await serve(t, {
    "/icons.ttf": later(400, (_, response) => response.end(icons)),
    "/page": `<style>body { margin: 0 } ${face("optional")} ${face("swap")} p { margin: 0; height: 50px; font-size: 40px }</style>
      <p style="font-family: optional">&#xea60;&#xea61;</p><p style="font-family: swap">&#xea60;&#xea61;</p><div id="host"></div>
      <script>host.attachShadow({ mode: "closed" }).innerHTML = \`<style>@keyframes grow { from { width: 0 } }</style>
        <div style="width: 300px; height: 20px; background: #0f0; animation: grow 600s"></div>\`</script>`,
  });
  const site = showsProject(t, app.url, { page: {} }, PATIENT);
  const { page } = (await site.scan()).cells;
  const { data, width } = site.picture(page);
  const line = (index) => data.subarray(index * 50 * width * 4, (index + 1) * 50 * width * 4);
  assert.deepEqual(
    { isFontUsed: line(0).equals(line(1)), bar: site.pixel(page, 290, 110) },
    { isFontUsed: true, bar: [0, 255, 0] },
  );
});
