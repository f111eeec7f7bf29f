import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertPassed } from "../support/project.js";
import { ITEMS, later, list, script, showsProject } from "../support/shows.js";

const loop = (step) =>
  script(`const began = performance.now(); let turns = 0;
  (function turn(now = 0) { ${step}; requestAnimationFrame(turn); })(); await fetch("/api/uneven");`);

/** One pixel, in a shade that changes every 30 ms. */
function animatedGif() {
  const shades = Array.from({ length: 128 }, (_, index) => index);
  const frame = (shade) => [0x21, 0xf9, 4, 0, 3, 0, 0, 0, 0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0, 7, 3, 128, shade, 129, 0];
  const palette = shades.flatMap((shade) => [shade * 2, 255, 0]);
  return Buffer.from([...Buffer.from("GIF89a"), 1, 0, 1, 0, 0xf6, 0, 0, ...palette, ...shades.flatMap(frame), 0x3b]);
}

test("a loop, however it is made, is at the same frame whether the app is quick or slow", async (t) => {
  let delay = 0;
  const app = await serve(t, {
    "/api/uneven": (request, response) => later(delay, json(1))(request, response),
    "/absolute": loop("show(now)"),
    "/relative": loop("show(performance.now() - began)"),
    "/counting": loop("show(++turns)"),
    "/interval": script('let turns = 0; setInterval(() => show(++turns), 30); await fetch("/api/uneven")'),
    "/chained": script('fetch("/api/uneven"); for (let turns = 0; ; await sleep(40)) show(++turns)'),
    "/carousel": script(
      'let slide = 0; show("First"); setInterval(() => show(++slide), 500); await fetch("/api/uneven")',
    ),
    "/banner.gif": (_, response) => response.writeHead(200, { "content-type": "image/gif" }).end(animatedGif()),
    "/gif": `<img src="/banner.gif" alt="" width="99" height="99">${script('show("Sale"); await fetch("/api/uneven")')}`,
  });
  const ids = ["absolute", "relative", "counting", "interval", "chained", "carousel", "gif"];
  const site = showsProject(t, app.url, Object.fromEntries(ids.map((id) => [id, {}])));
  async function pictures() {
    const { executions } = (await site.scan()).report;
    assertPassed(...executions);
    assert.deepEqual(
      executions.flatMap(({ findings }) => findings),
      [],
    );
    return executions.map((cell) => `${cell.routeId} ${fs.readFileSync(site.path(cell.screenshotPath!), "base64")}`);
  }
  const quick = await pictures();
  delay = 900;
  const changed = (await pictures()).filter((picture) => !quick.includes(picture));
  assert.deepEqual(
    changed.map((picture) => picture.split(" ")[0]),
    [],
  );
});

test("motion that ends is at its end, also with ready, after a hook and in a frame", async (t) => {
  const ending = (
    start,
  ) => `<style>body { margin: 0 }</style><canvas id="bar" width="300" height="20"></canvas><button id="go">Go</button>
    ${script(`const pen = bar.getContext("2d"); pen.fillStyle = "#0f0"; const draw = (part) => pen.fillRect(0, 0, 300 * part, 20);
      const tween = (began) => requestAnimationFrame(function frame(now) { const part = (now - (began ??= now)) / 4000; draw(part); if (part < 1) requestAnimationFrame(frame); });
      ${start}`)}`;
  const app = await serve(t, {
    "/tween": ending("tween()"),
    "/spring": ending(
      "let at = 0; (function frame() { draw((at += (1 - at) * 0.05)); if (at < 0.995) requestAnimationFrame(frame); })()",
    ),
    "/progress": ending(
      "let done = 0; const id = setInterval(() => { draw(++done / 100); if (done === 100) clearInterval(id); }, 40)",
    ),
    "/seen": ending("new IntersectionObserver(() => tween()).observe(bar)"),
    "/clicked": ending("go.onclick = () => setTimeout(tween, 300)"),
    "/framed":
      '<style>body { margin: 0 }</style><h1 style="position: absolute; top: 200px">Chart</h1><iframe title="Chart" src="/tween" style="border: 0"></iframe>',
  });
  const site = showsProject(t, app.url, {
    tween: { ready: "canvas" },
    spring: {},
    progress: { ready: "canvas" },
    seen: { ready: "canvas" },
    clicked: { hooks: 'afterNavigate: ({ page }) => page.click("#go")' },
    framed: {},
  });
  const { executions } = (await site.scan()).report;
  assertPassed(...executions);
  assert.deepEqual(
    executions.filter((cell) => site.pixel(cell, 290, 5).join() !== "0,255,0").map(({ routeId }) => routeId),
    [],
  );
});

test("a timer does not take an error away, frames are waited for, every clock is frozen, and a mask fits what shows", async (t) => {
  const app = await serve(t, {
    "/toast": script('await fetch("/api/items"); show("Could not load"); await sleep(4000); show("No items")'),
    "/board": '<h1>Board</h1><iframe title="Items" src="/items"></iframe>',
    "/items": list("/api/items"),
    "/api/items": later(700, json(ITEMS)),
    "/clocks": script(`const years = new Intl.DateTimeFormat("en", { year: "numeric" });
      show([years.format(), years.formatToParts()[0].value, window.Temporal?.Now.plainDateISO().year ?? 2001, matchMedia("(hover)").matches])`),
    "/masks": `<style>body { margin: 0 } p { margin: 0; height: 40px }</style><p class="secret" style="visibility: hidden">1</p>
      <div style="height: 20px; overflow: hidden"><p class="secret">2</p></div><h1>Clock</h1>`,
  });
  const site = showsProject(t, app.url, {
    toast: { mocks: [{ url: "/api/items", status: 500 }], shows: /Could not load/ },
    board: { hooks: 'async assert({ page }) { assert.equal(await page.frames()[1].innerText("main"), "Desk lamp"); }' },
    clocks: { freeze: { time: "2001-06-01T00:00:00Z" }, shows: /^2001,2001,2001,true$/ },
    masks: { mask: [".secret"] },
  });
  const { cells, report } = await site.scan();
  assertPassed(...report.executions);
  assert.deepEqual(
    [20, 50, 70].map((y) => site.pixel(cells.masks, 300, y).join()),
    ["255,255,255", "255,0,255", "255,255,255"],
  );
});
