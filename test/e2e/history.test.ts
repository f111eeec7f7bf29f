import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "../support/browser.js";
import { built, project, until } from "../support/project.js";
import { execution, finishedScan } from "../support/scans.js";

test("Back restores the filter and the place in a large report, also after quick steps", async (t) => {
  const { renderHtml } = await built("src/pipeline/render/html.js");
  const cells = Array.from({ length: 900 }, (_, index) =>
    execution(`r${Math.floor(index / 30)}/s${(index >> 1) % 15} small ${index % 2 ? "dark" : "light"}`),
  );
  const site = project(t, { "report/index.html": await renderHtml(finishedScan(cells)) });
  // A person's browser ignores a page that changes its history too often.
  const page = await (await launch(t, { ignoreDefaultArgs: ["--disable-ipc-flooding-protection"] })).newPage();
  const tile = page.locator('[id="tile-r20.s7.small.dark"]');
  const shows = (count) => until(async () => (await page.textContent("#count")) === `Showing ${count} of 900 cells`);
  const isAt = (top) => until(async () => Math.abs((await tile.boundingBox())!.y - top) < 2);
  async function start(): Promise<number> {
    await page.goto("about:blank");
    await page.goto(`${pathToFileURL(site.path("report/index.html")).href}?theme=dark`);
    let top = -1;
    await until(async () => {
      const before = top;
      await tile.evaluate((element) => element.scrollIntoView({ block: "center" }));
      await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))");
      top = (await tile.boundingBox())!.y;
      return top === before && top > 0 && top < 720;
    });
    return top;
  }
  const hold = (key, times) =>
    page.evaluate(
      `for (let i = 0; i < ${times}; i++) document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "${key}", bubbles: true }))`,
    );
  const NARROW = `const { route } = document.forms.filters; route.value = "r1"; route.dispatchEvent(new Event("change", { bubbles: true }));`;

  await t.test("a filter right after a scroll", async () => {
    const top = await start();
    await page.evaluate(`{ scrollBy(0, 100); ${NARROW} }`);
    await shows(15);
    await page.evaluate("history.back()");
    await shows(450);
    await isAt(top - 100);
  });

  await t.test("a held key", async () => {
    await start();
    await tile.click();
    await hold("ArrowRight", 130);
    await page.keyboard.press("Escape");
    await page.evaluate(`{ ${NARROW} }`);
    assert.match(await page.evaluate<string>("location.href"), /\?route=r1&theme=dark$/);
    await page.evaluate("history.back()");
    await shows(450);
    await page.evaluate("history.back()");
    await page.locator("#inspector .detail", { hasText: "r29/s2 small dark" }).waitFor();
  });
});
