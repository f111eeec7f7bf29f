import assert from "node:assert/strict";
import { test } from "node:test";
import { html, json, serve } from "../support/app.js";
import { cellsIn, namesIn } from "../support/modes.js";
import { assertPassed, assertRefused, project } from "../support/project.js";
import { ITEMS, script } from "../support/shows.js";
import { serveAndLogWrites } from "../support/writes.js";

const BROKEN = `<p>Hello, undefined</p><button style="width: 60px; overflow: hidden; white-space: nowrap; font-size: 1rem">Save</button>`;

test("a mode adds cells with their own pictures and baselines, and leaves the plain ones as they are", async (t) => {
  const app = await serve(t, { "*": BROKEN });
  const routes = [{ id: "home", path: "/" }];
  const site = project(t).configure({ baseURL: app.url, routes });
  const [before] = (await site.scan()).report.executions;
  await site.run(["approve"]);

  site.configure({ baseURL: app.url, routes, modes: ["large-text", "forced-colors"] });
  const { report, stderr } = await site.scan(["--fail-on-new"]);
  assert.deepEqual(
    namesIn(report),
    ["", " large-text", " forced-colors"].map((mode) => `home/success small light${mode}`),
  );
  const [plain, large] = report.executions;
  assert.deepEqual({ ...plain, durationMs: 0, visual: undefined }, { ...before, durationMs: 0, visual: undefined });
  assert.deepEqual([plain!.visual!.status, large!.visual!.status], ["match", "new"]);
  assert.equal(large!.screenshotPath, ".statecraft/artifacts/home/success/small-light--large-text.png");
  const causes = report.causes!.filter(({ symptoms }) => symptoms[0]!.label !== "NOT_COMPARED");
  assert.deepEqual(
    causes.map(({ symptoms, cells, onlyIn, status }) => [symptoms[0]!.label, cells.length, onlyIn, status]),
    [
      ["text-overflow", 1, ["large-text"], "new"],
      ["leaked-value", 3, undefined, "known"],
    ],
  );
  assert.match(stderr, /Only in: large-text/);
  const page = site.read(".statecraft/report/index.html");
  assert.match(page, /<select name="mode"/);
  assert.match(page, /alt="The plain cell beside home\/success small light large-text"/);
  assert.match(page, /--theme light --mode plain --keep/);

  await site.run(["approve", "--mode", "large-text"]);
  assert.deepEqual(
    site.list(`statecraft/baselines/${process.platform}/home/success`).filter((file) => file.endsWith(".png")),
    ["small-light--large-text.png", "small-light.png"],
  );
  const again = await site.scan(["--mode", "large-text", "--fail-on-new"]);
  assert.deepEqual([again.code, namesIn(again.report)], [0, ["home/success small light large-text"]]);
  assert.equal(again.report.causes![0]!.onlyIn, undefined);
  assertRefused(await site.run(["scan", "--mode", "rtl"]), "UNKNOWN_FILTER", /plain, large-text, forced-colors/);
});

test("with a URL, --mode chooses the modes", async (t) => {
  const app = await serve(t, { "/": "<h1>Hello</h1>" });
  const site = project(t);
  const { stdout } = await site.run([
    "scan",
    app.url,
    "--mode",
    "rtl",
    "--viewport",
    "mobile",
    "--theme",
    "dark",
    "--list",
  ]);
  assert.equal(stdout, "home/success mobile dark\nhome/success mobile dark rtl\n");
  assertRefused(await site.run(["scan", app.url, "--mode", "rlt"]), "UNKNOWN_FILTER", /Did you mean "rtl"/);
});

test("a mode of one's own reaches the app, derives its own states, and saves nothing", async (t) => {
  const app = await serveAndLogWrites(t, {
    "/": (request, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end(
        html(
          script(`const language = navigator.language.slice(0, 2);
            window.got = [navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, document.cookie, localStorage.flag,
              location.search, "${String(request.headers["x-brand"])}", matchMedia("(prefers-reduced-motion)").matches].join();
            if (language === "de") fetch("/api/language", { method: "PUT", body: language }).catch(() => {});
            const items = await (await fetch("/api/" + language + "/items")).json();
            show(items.map(({ name }) => name).join() || { de: "Keine Einträge", en: "No items" }[language]);`),
        ),
      ),
    "/api/en/items": json(ITEMS),
    "/api/de/items": json([{ id: 1, name: "Schreibtischlampe" }]),
  });
  const de = {
    id: "de",
    locale: "de-DE",
    timezoneId: "Asia/Tokyo",
    cookies: { brand: "blue" },
    localStorage: { flag: "on" },
    headers: { "x-brand": "blue" },
    query: { lang: "de" },
    context: { reducedMotion: "no-preference" },
  };
  const site = project(t, {
    "sees.mts": `import assert from "node:assert";
      export default { async assert({ page, mode }) {
        if (mode) assert.equal(await page.evaluate("got"), "de-DE,Asia/Tokyo,brand=blue,on,?tab=1&lang=de,blue,false");
        else assert.match(await page.evaluate("got"), /^en-US,[^,]*,,,\\?tab=1&lang=en,undefined,true/);
      } };`,
  }).configure({
    baseURL: app.url,
    context: { locale: "en-US" },
    routes: [
      {
        id: "home",
        path: "/?tab=1&lang=en",
        modes: [de],
        states: [
          { id: "success", setup: "sees.mts" },
          { id: "empty", derive: "empty" },
        ],
      },
    ],
  });
  const { report } = await site.scan();
  assertPassed(...report.executions);
  assert.deepEqual(cellsIn(report, "de").empty.findings, []);
  assert.equal(report.executions.length, 4);
  assert.deepEqual(app.writes, []);
});
