import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Locator } from "playwright";
import { serve } from "../support/app.js";
import { launch } from "../support/browser.js";
import { built, casesProject, project, until } from "../support/project.js";
import { execution, finishedScan } from "../support/scans.js";

/** Rows trade their guessed height for the real one over several frames, and move one another meanwhile. */
function restingTop(tile: Locator): Promise<number> {
  return tile.evaluate(async (element) => {
    let last = "";
    for (let stillFrames = 0; stillFrames < 6;) {
      await new Promise(requestAnimationFrame);
      const now = `${element.getBoundingClientRect().top} ${document.documentElement.scrollHeight}`;
      [stillFrames, last] = [now === last ? stillFrames + 1 : 0, now];
    }
    return element.getBoundingClientRect().top;
  });
}

async function assertReloadKeeps(tile: Locator): Promise<void> {
  let before = -1;
  await until(async () => {
    await tile.evaluate((element) => element.scrollIntoView({ block: "center" }));
    before = await restingTop(tile);
    return before > 0 && before < tile.page().viewportSize()!.height;
  });
  await tile.page().reload();
  const after = await restingTop(tile);
  assert.ok(Math.abs(after - before) < 2, `It was at ${before}, and is at ${after}.`);
}

test("a reload keeps the place far down in a route with many states", async (t) => {
  const { renderHtml } = await built("src/pipeline/render/html.js");
  const cells = Array.from({ length: 60 }, (_, index) => execution(`r${Math.floor(index / 15)}/s${index % 15}`));
  const site = project(t, { "report/index.html": await renderHtml(finishedScan(cells)) });
  const page = await (await launch(t)).newPage();
  await page.goto(pathToFileURL(site.path("report/index.html")).href);
  for (const place of [27, 58]) await assertReloadKeeps(page.locator(".tile").nth(place));
});

test("finding one's way in the report", async (t) => {
  const tall = (height, word) => `<h1>Tall</h1><p style="margin: 1500px 0 ${height}px 1100px">${word}</p><p>End</p>`;
  const pages = {
    "/tall": tall(100, "Before"),
    "/leaks":
      '<p>NaN</p><b style="position: absolute; left: 1200px; top: 700px">undefined</b><i style="position: absolute; top: 1400px">[object Object]</i>',
    "*": "<h1>Fine</h1>",
  };
  const fine = Array.from("abcd", (id) => [`a-route-with-a-long-name-${id}`, {}]);
  const site = casesProject(
    t,
    (await serve(t, pages)).url,
    { tall: { fullPage: true }, leaks: {}, ...Object.fromEntries(fine) },
    { viewports: { desktop: { width: 1400, height: 800 } } },
  );
  await site.scan(["--route", "tall"]);
  await site.run(["approve"]);
  pages["/tall"] = tall(900, "After");
  const { causes } = (await site.scan()).report;
  const url = pathToFileURL(site.path(".statecraft/report/index.html")).href;
  const page = await (await launch(t)).newPage({ viewport: { width: 1280, height: 800 } });
  const boxOf = async (selector) => (await page.locator(selector).first().boundingBox())!;
  const isOpen = () => page.isVisible("#inspector");
  const focused = () => page.evaluate("document.activeElement.id");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  async function open(rest) {
    await page.goto("about:blank");
    await page.goto(url + rest);
    await page.locator(".picture img").evaluateAll((all) => Promise.all(all.map((one: any) => one.decode())));
  }
  async function seesOutline(figure = ".current") {
    const [pane, outline] = [await boxOf(`${figure} .pane`), await boxOf(`${figure} .chosen`)];
    return (
      outline.x >= pane.x && outline.x < pane.x + pane.width && outline.y >= pane.y && outline.y < pane.y + pane.height
    );
  }

  await t.test("it leads with the crops, and a crop opens its own outline", async () => {
    await open("");
    await until(() =>
      page
        .locator(".crop img")
        .first()
        .evaluate((image: any) => image.naturalWidth >= 390),
    );
    assert.ok((await boxOf(".crop img")).y < 200);
    await page.locator(".cause", { hasText: '"undefined"' }).locator(".crop").click();
    assert.match((await page.textContent(".spot.chosen"))!, /"undefined" shows/);
  });

  await t.test("Back undoes a step, and a reload keeps the place", async () => {
    await open("");
    await page.getByLabel("Status", { exact: true }).selectOption("passed");
    const tile = page.locator(".tile").nth(4);
    await assertReloadKeeps(tile);
    await tile.click();
    await press("ArrowRight", "z");
    await page.reload();
    assert.deepEqual([await page.getAttribute("#zoom", "aria-pressed"), await isOpen()], ["true", true]);
    await page.goBack();
    await until(async () => !(await isOpen()));
    assert.equal(await page.textContent("#count"), "Showing 5 of 6 cells");
    await page.goBack();
    await until(async () => (await page.textContent("#count")) === "Showing 6 of 6 cells");
  });

  await t.test("a link names a cause by its id, and says when its target is gone", async () => {
    await open(`?cause=${causes!.at(-1)!.id}`);
    assert.deepEqual(await page.locator(".reason:visible").allTextContents(), [causes!.at(-1)!.title]);
    for (const [rest, words] of [
      ["?cause=2", /the cause "2"/],
      ["#cell-old.success.desktop.light", /the cell old\/success desktop light/],
    ] as const) {
      await open(rest);
      assert.match(await page.locator("#gone:visible").innerText(), words);
    }
  });

  await t.test("a tall picture keeps its width, and zoom goes to the change on both sides", async () => {
    await open("#cell-tall.success.desktop.light");
    await until(async () => (await seesOutline()) && (await boxOf(".current img")).width > 300);
    await press("z");
    assert.equal(Math.round((await boxOf(".current img")).width), 1400);
    assert.deepEqual([await seesOutline(), await seesOutline(".baseline")], [true, true]);
  });

  await t.test("the slider has one scale for two heights, and its line can be dragged", async () => {
    await press("z", "v");
    const [baseline, current, pane] = [
      await boxOf(".baseline img"),
      await boxOf(".current img"),
      await boxOf(".current .pane"),
    ];
    assert.deepEqual([baseline.x, baseline.y, baseline.width], [current.x, current.y, current.width]);
    assert.ok(current.height > baseline.height);
    await page.mouse.move(current.x + current.width / 2, pane.y + 100);
    await page.mouse.down();
    await page.mouse.move(current.x + current.width / 4, pane.y + 100, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual(
      [await page.inputValue("#split"), await page.getAttribute("#zoom", "aria-pressed")],
      ["25", "false"],
    );
  });

  await t.test("o steps between outlines, and one below the edge is marked, explained and pictured", async () => {
    await open("#cell-leaks.success.desktop.light");
    await press("z", "o");
    assert.deepEqual([await page.textContent("#position"), await seesOutline()], ["Outline 2 of 3", true]);
    await press("o");
    assert.match((await page.textContent(".spot.chosen figcaption"))!, /6\d\d px below the picture's edge/);
    await until(() => page.locator(".spot.chosen img").evaluate((image: any) => image.naturalWidth === 1400));
    assert.ok(await page.isVisible(".beyond"));
    assert.match((await page.textContent('[id="tile-leaks.success.desktop.light"]'))!, /1 off the picture/);
  });

  await t.test("selecting text leaves the dialog open, and a click beside it closes it", async () => {
    const { x, y } = await boxOf(".detail h2");
    await page.mouse.move(x + 120, y + 8);
    await page.mouse.down();
    await page.mouse.move(4, y + 8, { steps: 3 });
    await page.mouse.up();
    assert.ok(await isOpen());
    await page.mouse.click(4, 4);
    assert.ok(!(await isOpen()));
  });

  await t.test("keys leave a focused select alone, reach findings, and move through the grid", async () => {
    await open("");
    const status = page.getByLabel("Status", { exact: true });
    await status.focus();
    await press("p");
    assert.deepEqual(
      [await status.inputValue(), await page.getAttribute(".detail", "aria-label")],
      ["", "leaks/success desktop light"],
    );
    await press("Escape");
    await until(async () => (await focused()) === "tile-leaks.success.desktop.light");
    await press("ArrowUp");
    assert.equal(await focused(), "tile-tall.success.desktop.light");
    await status.selectOption("with findings");
    assert.equal(await page.textContent("#count"), "Showing 1 of 6 cells");
  });

  await t.test("a filter's value can be read at any width", async () => {
    await open(`?cause=${causes![0]!.id}&route=a-route-with-a-long-name-a`);
    for (const width of [360, 1024, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const cut = await page.locator("#filters select").evaluateAll((all) =>
        all.filter((select) => {
          const free = document.body.appendChild(select.cloneNode(true) as HTMLElement);
          const [needed, { width: given, right }] = [free.offsetWidth, select.getBoundingClientRect()];
          free.remove();
          return given < needed - 1 || right > innerWidth;
        }),
      );
      assert.equal(cut.length, 0, `at ${width} px`);
    }
  });
});
