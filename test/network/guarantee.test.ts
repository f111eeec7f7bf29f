// test/stress/writes.test.ts has every kind of visit, and both sides.
import assert from "node:assert/strict";
import { test } from "node:test";
import which from "which";
import { assertPassed, casesProject } from "../support/project.js";
import { everyWayOf, serveWays, WAYS_CONFIG } from "../support/ways.js";
import { serveAndLogWrites } from "../support/writes.js";

test("no way of sending gets a write out after a step, and each does where that is allowed", async (t) => {
  const code = "go.onclick = write; show('Ready')";
  const app = await serveWays(t, { blocked: code, allowed: code });
  const state = { steps: [{ waitFor: "text=Ready" }, { click: "#go" }], ready: "text=Written" };
  const cases = { blocked: state, allowed: { ...state, writes: "allow" } };
  const { cells } = await casesProject(t, app.url, cases, WAYS_CONFIG).scan();
  assertPassed(cells.blocked, cells.allowed);
  assert.deepEqual(app.arrived(), everyWayOf("allowed"));
});

test("a page or a pop-up that is closed saves nothing as it goes, and one that navigates still hears of it", async (t) => {
  const saving = `<script>for (const type of ["pagehide", "visibilitychange", "unload"])
    addEventListener(type, () => { sessionStorage.heard = "Heard"; navigator.sendBeacon("/save"); fetch("/save", { method: "POST" });
      const request = new XMLHttpRequest(); request.open("PUT", "/save"); request.send(); });</script>`;
  const app = await serveAndLogWrites(t, {
    "/": `<a href="/next">Next</a>${saving}`,
    "/next": `<script>document.write(sessionStorage.heard)</script><button onclick="window.open('/pop-up')">Open</button>${saving}`,
    "/pop-up": `${saving}<script>new WebSocket("/").onopen = ({ target }) => { target.send("save"); opener.document.body.append("Sent"); close(); }</script>`,
  });
  const steps = [{ click: "a" }, { waitFor: "text=Heard" }];
  const opened = {
    path: "/",
    steps: [...steps, { click: "button" }, { waitFor: "text=Sent" }],
    hooks: 'beforeNavigate: ({ page }) => void page.on("popup", () => {})',
  };
  assertPassed((await casesProject(t, app.url, { opened }).scan()).cells.opened);
  // Only a full browser runs those handlers when its context is closed.
  const full = which.sync("chromium", { nothrow: true });
  const site = casesProject(t, app.url, { left: { path: "/", steps } });
  assertPassed((await site.scan([], full ? { STATECRAFT_BROWSER: full } : {})).cells.left);
  assert.deepEqual(app.writes, []);
});
