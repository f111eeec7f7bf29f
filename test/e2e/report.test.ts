import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../support/app.js";
import { launch } from "../support/browser.js";
import { project, until } from "../support/project.js";

const HOSTILE = `</pre></script><img src=x onerror="window.hacked=1"><script>window.hacked=1</script>&amp;'`;

test("the HTML report, moved and opened from a file", async (t) => {
  const app = await serve(t);
  const site = project(t, {
    "hostile.mts": `export default { async assert({ page, theme }) {
      const text = ${JSON.stringify(HOSTILE)};
      await page.evaluate((text) => console.error(text), text);
      if (theme === "dark") throw new Error(text);
    } }`,
  }).configure({
    baseURL: app.url,
    viewports: undefined,
    themes: undefined,
    routes: [
      { id: "home", path: "/#<b>bold</b>" },
      { id: "orders", path: "/", states: [{ id: "success" }, { id: "error", setup: "hostile.mts" }] },
    ],
  });
  await site.scan();
  fs.renameSync(site.path(".statecraft"), site.path("moved #1"));
  const url = pathToFileURL(site.path("moved #1/report/index.html")).href;
  const browser = await launch(t);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const trouble: string[] = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url().startsWith("file:") || trouble.push(request.url()));
  const lefts = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().left));

  await t.test("the first screen has the verdict and the causes, and the grid fits", async () => {
    await page.goto(url);
    assert.equal(await page.textContent("h1"), "✕ 2 of 12 cells failed, 6 more with findings");
    const phone = (await page.locator(".tile img").first().boundingBox())!;
    assert.ok((await page.locator(".crop img").first().boundingBox())!.y < 200 && phone.y < 900);
    assert.ok(Math.abs(phone.width / phone.height - 390 / 844) < 0.01);
    await until(() => page.evaluate('document.querySelector(".tile img").naturalWidth === 390'));
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    await page.evaluate("scrollTo(0, 9999)");
    // The header sticks right below the filters, whose height depends on the font.
    const filters = (await page.locator("#filters").boundingBox())!;
    await until(async () => Math.abs((await page.locator("thead").boundingBox())!.y - filters.height) <= 1);
    assert.equal(filters.y, 0);
  });

  await t.test("filters combine, live in the URL and keep the grid aligned", async () => {
    await page.goto(`${url}?route=orders&theme=nope&other=1`);
    assert.equal(page.url(), `${url}?route=orders`);
    assert.match(
      (await page.textContent("#gone"))!,
      /^The link names the theme "nope", which this report does not have.$/,
    );
    await page.getByLabel("Status", { exact: true }).selectOption("failed");
    await page.reload();
    assert.equal(await page.textContent("#count"), "Showing 2 of 12 cells");
    assert.equal((await lefts(".tile:visible")).length, 2);
    assert.deepEqual(await lefts(".tile:visible"), await lefts("thead .slot:visible"));
    await page.getByLabel("Theme", { exact: true }).selectOption("light");
    assert.ok(await page.isVisible("#no-match"));
    await page.getByRole("button", { name: "Reset" }).click();
    assert.deepEqual([page.url(), await page.locator(".tile:visible").count()], [url, 12]);
  });

  await t.test("the inspector works by keyboard, and hostile text stays text", async () => {
    const tile = page.locator('.tile[data-status="failed"]').first();
    await tile.press("Enter");
    assert.equal(await page.locator(".detail:visible").count(), 1);
    assert.deepEqual((await page.locator("#inspector pre").allTextContents()).slice(0, 2), [HOSTILE, HOSTILE]);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".detail:visible").count(), 0);
    assert.ok(await tile.evaluate((element) => element === document.activeElement));
    assert.deepEqual(await page.evaluate('[window.hacked, document.scripts.length, document.querySelector("b")]'), [
      undefined,
      1,
      null,
    ]);
  });

  await t.test("it fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  });

  await t.test("with scripts off, anchors reach every detail", async () => {
    const plain = await browser.newPage({ javaScriptEnabled: false });
    await plain.goto(url);
    for (const tile of await plain.locator(".tile").all()) {
      await tile.click();
      assert.equal(`#${await plain.locator(".detail:visible").getAttribute("id")}`, await tile.getAttribute("href"));
      await plain.locator(".close:visible").click();
    }
  });

  await t.test("it made no request and broke no policy, and the policy bites", async () => {
    assert.deepEqual(trouble, []);
    await page.evaluate(
      'document.body.append(Object.assign(document.createElement("script"), { text: "window.hacked = 1" }))',
    );
    assert.equal(await page.evaluate("window.hacked"), undefined);
  });
});
