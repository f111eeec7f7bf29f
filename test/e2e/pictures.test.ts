import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { html, serve } from "../support/app.js";
import { assertFailed, assertPassed, casesProject } from "../support/project.js";
import { script, showsProject } from "../support/shows.js";

const GREEN = [0, 255, 0];
const FLUSH = "<style>body { margin: 0 }</style>";

test("a theme object, context options and a device reach the page before its scripts", async (t) => {
  const app = await serve(t, {
    "*": (request, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end(
        html(`<meta name="viewport" content="width=device-width"><script>
        const root = document.documentElement;
        document.write([root.className, root.dataset.mode, root.dataset.theme, localStorage.theme, matchMedia("(prefers-color-scheme: dark)").matches,
          "${request.headers.cookie}", "${String(request.headers["x-test"])}", navigator.language, new Date(0).getHours(), devicePixelRatio, navigator.maxTouchPoints])</script>
        <p style="position: fixed; margin: 0; right: 0; bottom: 0; width: 9px; height: 9px; background: #0f0">`),
      ),
  });
  const site = showsProject(
    t,
    app.url,
    { home: { shows: /^a b,x,night,"n",true,look=night,yes,de-DE,9,2,1$/ } },
    {
      themes: [
        {
          id: "night",
          colorScheme: "dark",
          class: "a b",
          attributes: { "data-mode": "x" },
          localStorage: { theme: '"n"' },
          cookies: { look: "night" },
        },
      ],
      context: { locale: "de-DE", timezoneId: "Asia/Tokyo", extraHTTPHeaders: { "x-test": "yes" } },
      viewports: { phone: { width: 300, height: 200, deviceScaleFactor: 2, isMobile: true, hasTouch: true } },
    },
  );
  const { cells } = await site.scan();
  assertPassed(cells.home);
  assert.deepEqual([site.picture(cells.home).width, site.picture(cells.home).height], [600, 400]);
  assert.deepEqual(site.pixel(cells.home, 595, 395), GREEN);
});

test("freeze and mask give the same bytes twice, and a debounce still ends", async (t) => {
  const app = await serve(t, {
    "/frozen":
      script(`const start = Date.now(); const lines = [new Date().toISOString(), Math.random(), crypto.randomUUID()];
      (function debounce() { Date.now() - start >= 100 ? show(lines.join(" ")) : setTimeout(debounce, 100); })();`),
    "/masked": `<dialog style="margin: 0; width: 200px"></dialog>${script('const box = document.querySelector("dialog"); box.append(Math.random()); box.showModal()')}`,
  });
  const site = showsProject(t, app.url, {
    frozen: { freeze: { time: "2026-01-15T09:00:00Z", random: true }, shows: /^2026-01-15T09:00:00.000Z 0\./ },
    masked: { mask: ["dialog"] },
  });
  const bytes = async () => {
    const { executions } = (await site.scan()).report;
    assertPassed(...executions);
    assert.deepEqual(site.pixel(executions[1], 30, 25), [255, 0, 255]);
    return executions.map((cell) => fs.readFileSync(site.path(cell.screenshotPath!), "base64"));
  };
  assert.deepEqual(await bytes(), await bytes());
});

test("a playing video is paused on its first frame", async (t) => {
  const app = await serve(t, {
    "/video": `${FLUSH}<video muted autoplay loop></video>${script(`const canvas = document.createElement("canvas"); const pen = canvas.getContext("2d");
      const recorder = new MediaRecorder(canvas.captureStream()); const video = document.querySelector("video");
      recorder.ondataavailable = ({ data }) => (video.src = URL.createObjectURL(data)); recorder.start();
      for (let frame = 0; frame < 30; frame++) { pen.fillRect(frame, 0, 9, 9); await sleep(30); }
      video.ontimeupdate = () => video.currentTime > 0 && show("playing"); recorder.stop();`)}`,
  });
  const hooks =
    'async assert({ page }) { assert.deepEqual(await page.$eval("video", (video) => [video.paused, video.currentTime]), [true, 0]); }';
  assertPassed((await casesProject(t, app.url, { video: { ready: "text=playing", hooks } }).scan()).cells.video);
});

test("fullPage covers lazy content, an app shell's panel, and a page past the limit", async (t) => {
  const lazy = `<div id="end" style="height: 100px"></div><script>new IntersectionObserver(([{ isIntersecting }]) => { if (isIntersecting) end.style.background = "#0f0" }).observe(end)</script>`;
  const app = await serve(t, {
    "/lazy": `${FLUSH}<div style="height: 100vh"></div><div style="height: 1600px"></div>${lazy}`,
    "/shell": `${FLUSH}<div style="height: 100vh; display: flex; flex-direction: column"><header style="flex: 0 0 50px">App</header><main style="overflow: auto"><div style="height: 900px"></div>${lazy}</main></div>`,
    "/tall": `${FLUSH}<div style="height: 90000px; background: #0f0"></div>`,
  });
  const site = casesProject(
    t,
    app.url,
    { lazy: {}, shell: {}, tall: {} },
    { fullPage: true, timeouts: { readiness: 30_000 } },
  );
  const { cells } = await site.scan();
  for (const [id, height] of Object.entries({ lazy: 2000, shell: 1050, tall: 16_384 })) {
    assertPassed(cells[id]);
    assert.equal(site.picture(cells[id]).height, height, id);
    assert.deepEqual(site.pixel(cells[id], 5, height - 5), GREEN, id);
  }
  assert.match(cells.tall.warnings[0], /90000 px tall.*16384/);
});

test("retries rerun a failed cell, and mark a later pass as flaky", async (t) => {
  const app = await serve(t);
  const failing = (file, times) =>
    `assert() { fs.appendFileSync("${file}", "x"); assert.ok(fs.readFileSync("${file}").length > ${times}, "not yet"); }`;
  const site = casesProject(
    t,
    app.url,
    { flaky: { hooks: failing("a", 1) }, broken: { hooks: failing("b", 9) }, fine: {} },
    { retries: 2 },
  );
  const { cells, stderr } = await site.scan();
  assert.deepEqual(
    [cells.flaky.status, cells.flaky.flaky, cells.fine.flaky, site.read("b")],
    ["passed", true, undefined, "xxx"],
  );
  assertFailed(cells.broken, "ASSERTION_FAILED", /not yet/);
  assert.match(stderr, /flaky\/success small light \(\w+\)\n\s+flaky/);
});

test("a page that goes fullscreen is still pictured at its viewport's size", async (t) => {
  const { url } = await serve(t, {
    "/": `<div style="background: white"><button onclick="this.parentNode.requestFullscreen()">Enlarge</button>
      <p style="position: fixed; inset: auto 0 0 auto; margin: 0; padding: 9px; background: red"></div>`,
  });
  const viewports = { large: { width: 1000, height: 700 } };
  const site = casesProject(t, url, { home: { path: "/", steps: [{ click: "button" }] } }, { viewports });
  const { home } = (await site.scan()).cells;
  const { width, height } = site.picture(home);
  assert.deepEqual([width, height, site.pixel(home, 995, 695)], [1000, 700, [255, 0, 0]]);
});
