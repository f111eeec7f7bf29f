import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { lookup } from "mrmime";
import { serve } from "../support/app.js";
import { launch } from "../support/browser.js";
import { assertPassed, casesProject, project, until } from "../support/project.js";

test("triage in the report", async (t) => {
  const style = "<style>:root { color-scheme: light dark }</style>";
  const pages = {
    "/a": `${style}<h1>A</h1>`,
    "/b": `${style}<h1>B</h1>`,
    "/c": `${style}<h1>Total: NaN</h1>`,
    "/d": `${style}<h1>D</h1>`,
  };
  const site = casesProject(
    t,
    (await serve(t, pages)).url,
    { a: {}, b: {}, c: {}, d: {} },
    { themes: ["light", "dark"] },
  );
  await site.scan();
  await site.run(["approve"]);
  pages["/b"] += "<p>New</p>";
  pages["/d"] += "<p>Other news</p>";
  await site.scan();
  const url = pathToFileURL(site.path(".statecraft/report/index.html")).href;
  const browser = await launch(t);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  async function after(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    return page.getAttribute("#inspector .detail", "aria-label");
  }
  const shownPictures = () =>
    page.locator("#inspector figure:visible").evaluateAll((all) => all.map((one) => one.className));

  await t.test("one bug in several cells is one entry, which filters the grid", async () => {
    await page.goto(url);
    assert.deepEqual(await page.locator(".problems code").allTextContents(), ["✕ VISUAL_CHANGE", "! leaked-value"]);
    await page.getByText("Show these 4").click();
    await page.reload();
    assert.equal(await page.textContent("#count"), "Showing 4 of 8 cells");
    assert.equal(await after("n", "ArrowDown"), "d/success small light");
  });

  await t.test("keys move by cell, column, failure and cause, and the address follows", async () => {
    await page.goto(url);
    assert.equal(await after("n"), "b/success small light");
    assert.equal(await after("n", "n"), "d/success small light");
    assert.equal(await after("ArrowRight", "ArrowUp"), "c/success small dark");
    assert.equal(await after("c"), "b/success small light");
    assert.equal(await after("c", "ArrowLeft"), "b/success small dark");
    await page.reload();
    assert.equal(await after(), "b/success small dark");
    await page.keyboard.press("Escape");
    await until(() => page.evaluate('document.activeElement.id === "tile-b.success.small.dark"'));
  });

  await t.test("baseline against current, and zoom", async () => {
    await after("Enter");
    assert.deepEqual(await shownPictures(), ["baseline", "current"]);
    await after("v");
    const [baseline, current] = await Promise.all(
      [".baseline img", ".current img"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.deepEqual(baseline, current);
    await page.locator("#split").fill("20");
    assert.match(await page.evaluate('getComputedStyle(document.querySelector(".current .frame")).clipPath'), /20%/);
    await after("v");
    assert.deepEqual(await shownPictures(), ["diff"]);
    await page.setViewportSize({ width: 360, height: 700 });
    await until(() =>
      page.evaluate(
        'document.querySelector(".diff img").naturalWidth && document.querySelector(".diff img").width < 360',
      ),
    );
    await after("z");
    assert.ok((await page.locator(".diff img").boundingBox())!.width >= 400);
  });

  await t.test("with scripts off, a detail shows all three pictures", async () => {
    const plain = await browser.newPage({ javaScriptEnabled: false });
    await plain.goto(`${url}#cell-b.success.small.dark`);
    assert.equal(await plain.locator(".detail:visible img:visible").count(), 3);
  });

  await t.test("its own scan, strict and with a11y, finds nothing", async () => {
    const files = await serve(t, {
      "*": (request, response) => {
        const file = site.path(`.statecraft${request.url!.split("?")[0]}`);
        response
          .writeHead(200, { "content-type": lookup(file)! })
          .end(fs.existsSync(file) ? fs.readFileSync(file) : "");
      },
    });
    const paths = {
      grid: "",
      change: "#cell-b.success.small.dark",
      finding: "#cell-c.success.small.light",
    };
    const routes = Object.entries(paths).map(([id, rest]) => ({ id, path: `/report/index.html${rest}` }));
    const config = {
      baseURL: files.url,
      routes,
      viewports: undefined,
      themes: undefined,
      checks: { a11y: "warn" },
      failOn: { consoleError: true },
    };
    const { report } = await project(t).configure(config).scan(["--strict"]);
    assertPassed(...report.executions);
  });

  await t.test("the commands that it shows work", async () => {
    const argsOf = async (selector) => (await page.textContent(`${selector} code`))!.split(" ").slice(2);
    assert.match((await site.run(await argsOf(".approve"))).stderr, /Approved 1 picture .* 1 changed/);
    assert.match(
      (await site.run(await argsOf(".rerun"))).stderr,
      /pass b\/success small dark[^]*Carried over.*7 of 8 cells/,
    );
  });
});
