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
    assert.deepEqual(await page.locator(".labels code").allTextContents(), [
      "✕ VISUAL_CHANGE",
      "✕ VISUAL_CHANGE",
      "! leaked-value",
    ]);
    await page.getByText("Show these 2").nth(1).click();
    await page.reload();
    assert.equal(await page.textContent("#count"), "Showing 2 of 8 cells");
    assert.deepEqual(await page.locator(".reason:visible").allTextContents(), ['"Other news" is new, in the <p>.']);
    assert.equal(await after("n", "ArrowRight"), "d/success small dark");
  });

  await t.test("keys move by cell, column, problem and cause, and the address follows", async () => {
    await page.goto(url);
    assert.equal(await after("n"), "b/success small light");
    assert.equal(await after("n", "n"), "c/success small light");
    assert.equal(await after("ArrowRight", "ArrowDown", "p"), "d/success small light");
    assert.equal(await after("c"), "c/success small light");
    assert.equal(await after("c", "ArrowRight"), "b/success small dark");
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

  await t.test("the commands that it copies work, and leave the report whole", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    async function run(copy) {
      await page.evaluate('navigator.clipboard.writeText("")');
      await copy();
      const read = () => page.evaluate<string>("navigator.clipboard.readText()");
      await until(read);
      const { stderr } = await site.run((await read()).split(" ").slice(2));
      await page.reload();
      const pictures = await page
        .locator(".tile img, .crop img")
        .evaluateAll((all) => all.map((one) => one.getAttribute("src")));
      assert.equal(await page.textContent("#count"), "Showing 8 of 8 cells");
      assert.ok(pictures.length > 8 && pictures.every((link) => site.exists(`.statecraft/report/${link}`)));
      return stderr;
    }
    assert.match(await run(() => after("a")), /Approved 1 picture .* 1 changed/);
    assert.match(await run(() => after("r")), /pass b\/success small dark[^]*Carried over.*7 of 8 cells/);
    await page.goto(url);
    const card = page.locator(".cause", { hasText: "Other news" });
    // It stays unfolded over each reload.
    await card.locator("summary").click();
    const copyOnCard = (name) => () => card.locator(`.${name} .copy`).click();
    assert.match(await run(copyOnCard("approve")), /Approved 2 pictures/);
    assert.match(await run(copyOnCard("rerun")), /Carried over.*6 of 8 cells[^]*is gone/);
    assert.equal(await page.locator(".cause").count(), 2);
  });
});
