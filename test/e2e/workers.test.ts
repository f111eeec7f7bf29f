import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed, project } from "../support/project.js";
import { assertAllShown, ITEMS, javascript, later, list, script, showsProject } from "../support/shows.js";

const READ = '(await fetch("/api/items")).json().then((items) => items.map(({ name }) => name).join() || "No items")';
const KINDS = {
  plain: 'new Worker("/plain.js").onmessage = ({ data }) => show(data)',
  shared: 'new SharedWorker("/shared.js", "tabs").port.onmessage = ({ data }) => show(data)',
  service: `await navigator.serviceWorker.register("/service.js"); navigator.serviceWorker.onmessage = ({ data }) => show(data);
    (await navigator.serviceWorker.ready).active.postMessage("list")`,
};

test("a worker of any kind is waited for and mocked, and a change that cannot reach it fails the cell", async (t) => {
  const app = await serve(t, {
    ...Object.fromEntries(
      Object.entries(KINDS).map(([kind, start]) => [`/${kind}`, script(`show("Items"); ${start}`)]),
    ),
    "/plain.js": javascript(`(async () => postMessage(await ${READ}))()`),
    "/shared.js": javascript(`if (self instanceof SharedWorkerGlobalScope && name === "tabs")
      onconnect = async ({ ports: [port] }) => port.postMessage(await ${READ});`),
    "/service.js": javascript(`onmessage = async ({ source }) => source.postMessage(await ${READ});`),
    "/api/items": later(700, json(ITEMS)),
  });
  const cases = Object.keys(KINDS).flatMap((kind) => [
    [kind, { shows: /Desk lamp/ }],
    [`${kind}-mocked`, { path: `/${kind}`, mocks: [{ url: "/api/items", json: [] }], shows: /No items/ }],
  ]);
  const { cells } = await showsProject(t, app.url, {
    ...Object.fromEntries(cases),
    emptied: { path: "/shared", derive: "empty" },
  }).scan();
  assertPassed(...cases.map(([id]) => cells[id as string]));
  assertFailed(cells.emptied, "MOCK_UNUSED", /api\/items/);
});

test("motion in a worker or an SVG is at its end, and a worker's loop always at the same frame", async (t) => {
  let delay = 0;
  const drawing = (code) =>
    javascript(
      `onmessage = ({ data: canvas }) => { const pen = canvas.getContext("2d"); pen.fillStyle = "#0f0"; ${code} };`,
    );
  const page = (worker) => `<style>body { margin: 0 }</style><canvas id="bar" width="300" height="20"></canvas>
    ${script(`const canvas = bar.transferControlToOffscreen(); new Worker("${worker}").postMessage(canvas, [canvas]);
      show("Chart"); await fetch("/api/uneven")`)}`;
  const app = await serve(t, {
    "/api/uneven": (request, response) => later(delay, json(1))(request, response),
    "/ending": page("/ending.js"),
    "/ending.js":
      drawing(`let began; requestAnimationFrame(function frame(now) { const part = (now - (began ??= now)) / 4000;
      pen.fillRect(0, 0, 300 * part, 20); if (part < 1) requestAnimationFrame(frame); });`),
    "/looping": script(`new Worker("/looping.js").onmessage = ({ data }) => show(data); await fetch("/api/uneven")`),
    "/looping.js": javascript("let turns = 0; setInterval(() => postMessage(++turns), 30)"),
    "/smil": `<style>body { margin: 0 }</style><svg width="300" height="20"><rect height="20" fill="#0f0">
      <animate attributeName="width" from="0" to="300" dur="5s" fill="freeze" /></rect></svg><p>Chart</p>`,
    "/blocked": script('new Worker("/blocked.js"); show("Computing")'),
    "/blocked.js": javascript("setTimeout(() => { for (const end = Date.now() + 3000; Date.now() < end; ); })"),
  });
  const site = showsProject(t, app.url, { ending: {}, looping: {}, smil: {}, blocked: {} });
  const { cells, report } = await site.scan();
  assertAllShown({ ...report, skipped: [] });
  for (const id of ["ending", "smil"]) assert.deepEqual(site.pixel(cells[id], 290, 5), [0, 255, 0], id);
  const picture = () => fs.readFileSync(site.path(cells.looping.screenshotPath), "base64");
  const quick = picture();
  delay = 900;
  await site.scan(["--route", "looping"]);
  assert.equal(picture(), quick);
});

test("a frame's timers and retries are stepped, also on another site, and its data gives derived states", async (t) => {
  const framed = (src) => `<h1>Board</h1><iframe title="Items" src="${src}"></iframe>`;
  const inFrame = (pattern) =>
    `async assert({ page }) { assert.match(await page.frames()[1].innerText("main"), ${pattern}); }`;
  const app = await serve(t, {
    "/debounced": (_, response) => response.end(framed(`http://localhost:${app.port}/debouncing`)),
    "/debouncing": script('show("Items"); await sleep(1200); show((await (await fetch("/api/items")).json())[0].name)'),
    "/retried": framed("/retrying"),
    "/retrying": script(`show("Loading…");
      for (const wait of [2000, 4000]) if (!(await fetch("/api/items")).ok) await sleep(wait); show("Gave up")`),
    "/board": framed("/items"),
    "/items": list("/api/items"),
    "/api/items": json(ITEMS),
  });
  const { report } = await showsProject(t, app.url, {
    debounced: { hooks: inFrame(/Desk lamp/) },
    retried: { mocks: [{ url: "/api/items", status: 500 }], hooks: inFrame(/Gave up/) },
    mocked: {
      path: "/debounced",
      mocks: [{ url: "/api/items", json: [{ name: "Mocked" }] }],
      hooks: inFrame(/Mocked/),
    },
  }).scan();
  assertPassed(...report.executions);
  const derived = await project(t)
    .configure({ baseURL: app.url, routes: [{ id: "board", path: "/board", states: "auto" }] })
    .scan();
  assertAllShown(derived.report);
  assert.equal(derived.report.executions.length, 5);
});
