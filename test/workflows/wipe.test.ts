import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { substanceOf } from "../support/changed.js";
import { assertFailed, casesProject } from "../support/project.js";
import { javascript, script } from "../support/shows.js";

/** Shows all that an earlier visit could have left, and then leaves it. */
const LEAVES_TRACES = script(`
  const seen = [document.cookie, JSON.stringify(localStorage), JSON.stringify(sessionStorage), window.name, history.length, document.referrer,
    (await indexedDB.databases()).length, await caches.keys(), (await navigator.serviceWorker.getRegistrations()).length,
    await (await fetch("/data")).text(), innerWidth, matchMedia("(prefers-color-scheme: dark)").matches, document.documentElement.dataset.theme];
  document.cookie = "left=1";
  localStorage.left = sessionStorage.left = window.name = "1";
  addEventListener("pagehide", () => (localStorage.late = sessionStorage.late = "1"));
  history.pushState(null, "", location.href);
  await Promise.all([caches.open("left"), new Promise((resolve) => (indexedDB.open("left").onsuccess = resolve))]);
  if (location.search === "?worker") await navigator.serviceWorker.register("/worker.js");
  show(seen.join(" | "));
  document.body.id = "done";`);

test("a wiped page gives the pictures of a new context, and a failure is confirmed in a new one", async (t) => {
  const picture = (color) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"><circle r="30" fill="${color}"/></svg>`;
  const lasting = { "cache-control": "max-age=600" };
  const app = await serve(t, {
    "/": `${LEAVES_TRACES}<img src="/a.svg"><button onclick="fetch('/save', { method: 'POST' })">Save</button>`,
    "/data": ({ headers }, response) => {
      const asker = headers.referer!.split("?")[1];
      response.writeHead(200, asker === "first" ? lasting : {}).end(asker);
    },
    "/a.svg": (_, response) =>
      response.writeHead(200, { ...lasting, "content-type": "image/svg+xml" }).end(picture("red")),
    "/worker.js": javascript(
      'onfetch = (event) => event.request.url.endsWith("/data") && event.respondWith(new Response("Worker"))',
    ),
    "/throws": "<h1>Hi</h1><script>throw new Error('Boom')</script>",
  });
  const states = {
    first: {},
    mocked: { mocks: [{ url: "/data", body: "Mocked" }], localStorage: { own: "1" } },
    clicked: { steps: [{ click: "button" }] },
    second: {},
    image: {
      mocks: [{ url: "/a.svg", body: picture("blue"), headers: { ...lasting, "content-type": "image/svg+xml" } }],
    },
    worker: {},
    last: {},
  };
  const cases = Object.entries(states).map(([id, state]) => [id, { ...state, path: `/?${id}`, ready: "#done" }]);
  const site = casesProject(
    t,
    app.url,
    { ...Object.fromEntries(cases), throws: {} },
    { workers: 1, themes: ["light", "dark"], auth: { storageState: "state.json" } },
  ).write({
    "state.json": JSON.stringify({
      cookies: [{ name: "user", value: "ada", url: app.url }],
      origins: [{ origin: app.url, localStorage: [{ name: "user", value: "ada" }] }],
    }),
  });
  const count = (url) => app.requests.filter((asked) => asked === url).length;
  await site.scan();
  const [expected, images, throwsLoaded] = [substanceOf(site), count("/a.svg"), count("/throws")];
  app.requests.length = 0;
  const { cells } = await site.scan(["--isolation", "wipe"]);
  assert.deepEqual(substanceOf(site), expected);
  assertFailed(cells.throws, "PAGE_ERROR", /Boom/);
  assert.deepEqual([count("/throws") - throwsLoaded, count("/save"), count("/statecraft-blank-page")], [2, 0, 0]);
  assert.ok(count("/a.svg") < images, "Only a kept page has the image cached.");
});

test("a dense phone stays one through every part of a tall picture, and on a wiped page", async (t) => {
  const app = await serve(t, {
    "*": `<meta name="viewport" content="width=device-width"><h1 style="height: 700px">Tall</h1>
      <style>html { background: red } @media (resolution: 2dppx) and (device-width: 300px) { html { background: lime } }</style>
      <script>onscroll = () => (onresize = () => (document.documentElement.style.background = "black"))</script>`,
  });
  const viewports = { phone: { width: 300, height: 400, deviceScaleFactor: 2, isMobile: true } };
  const site = casesProject(t, app.url, { a: {}, b: {} }, { viewports, fullPage: true, workers: 1, isolation: "wipe" });
  for (const cell of (await site.scan()).report.executions)
    assert.deepEqual([site.pixel(cell, 595, 5), site.pixel(cell, 595, 1395)].map(String), ["0,255,0", "0,255,0"]);
});

test("a kept page does not gather a JavaScript world for each of its cells", async (t) => {
  const app = await serve(t, { "*": "<h1>Orders</h1>" });
  const cases = Object.fromEntries(Array.from({ length: 16 }, (_, n) => [`page-${n}`, {}]));
  const site = casesProject(t, app.url, cases, { workers: 1, isolation: "wipe" });
  const { stderr } = await site.scan([], { DEBUG: "pw:protocol" });
  const lastDocument = stderr.split("Runtime.executionContextsCleared").at(-1)!;
  const worlds = lastDocument.split("Runtime.executionContextCreated").length - 1;
  assert.ok(worlds > 0 && worlds <= 4, `It has ${worlds}.`);
});
