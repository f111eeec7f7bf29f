import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { serve } from "../support/app.js";
import { launch } from "../support/browser.js";
import { assertRefused, casesProject, project, until } from "../support/project.js";
import {
  editsIn,
  filesUnder,
  press,
  shopApp,
  shopProject,
  startReview,
  storedFiles,
  TITLES,
} from "../support/review.js";
import { startWatch } from "../support/watch.js";

const MARKS = { tall: "Accept", insert: "Reject", price: "Accept", button: "Reject", tag: "Accept" } as const;

test("a report from CI is reviewed with the project out of reach", async (t) => {
  const app = await shopApp(t);
  const ci = shopProject(t, app.url);
  await ci.scan();
  await ci.run(["approve"]);
  const checkout = () => shopProject(t, app.url).write(filesUnder(ci.dir, "statecraft"));
  app.publish(Object.keys(TITLES));
  const { report } = await ci.scan(["--html", "out/report.html"]);
  const file = fs.readFileSync(ci.path("out/report.html"));
  const folder = filesUnder(ci.path(".statecraft"));
  const downloads = project(t, { "report (1).html": file }).write(
    Object.fromEntries(Object.entries(folder).map(([name, content]) => [`from ci/${name}`, content])),
  );
  const page = await (await launch(t)).newPage();
  const author = checkout();

  await t.test("the single file needs nothing else, keeps its marks, and gives one command", async () => {
    const trouble: string[] = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("request", (request) => request.url().endsWith(".png") && trouble.push(request.url()));
    await page.goto(pathToFileURL(downloads.path("report (1).html")).href);
    for (const [edit, mark] of Object.entries(MARKS)) await press(page, edit, mark);
    await page.reload();
    const text = await page.innerText("#review-text");
    assert.match(text, /Accepted \(3\)[^]*Free returns[^]*Rejected \(2\)[^]*Parcel Express/);
    assert.match(await page.innerText("#review-command"), /approve --from "report \(1\)\.html"( --cause \w+){3}$/);
    await page.locator(".tile").first().click();
    const widths = () =>
      page.locator(".picture img").evaluateAll((all) => all.map((one: any) => one.naturalWidth).join());
    await until(async () => (await widths()) === "700,700,700");
    assert.deepEqual(trouble, []);

    author.write({ "report.html": file });
    const approval = await author.run(/^npx statecraft-ui (.*)$/m.exec(text)![1]!.split(" "));
    assert.match(approval.stderr, /Approved 3 pictures.*2 changed, 0 unchanged, 1 with only the chosen changes/);
    assert.deepEqual(editsIn((await author.scan()).report), ["button", "insert"]);
  });

  await t.test("a downloaded folder says what to open, and its commands name it", async () => {
    await page.goto(pathToFileURL(downloads.path("from ci/open-the-report.html")).href);
    await page.waitForURL(/report\/index\.html/);
    assert.match((await page.locator(".cause .approve code").first().textContent())!, /--cause \w+ --from "from ci"$/);
  });

  await t.test("review takes a folder, a zip, and a file that was saved on Windows", async () => {
    const under = (prefix, separator = "/") =>
      Object.fromEntries(
        Object.entries(folder).map(([name, content]) => [(prefix + name).replaceAll("/", separator), content]),
      );
    downloads.write({
      "flat.zip": Buffer.from(zipSync({ ...under(""), "artifacts/../../../escaped.png": file })),
      "nested.zip": Buffer.from(zipSync(under("apps/web/.statecraft/", "\\"))),
      "single.zip": Buffer.from(zipSync({ "report.html": file })),
      "saved.html": `\uFEFF${String(file).replaceAll("\n", "\r\n")}`,
    });
    for (const name of ["from ci", "from ci/report/index.html", "flat.zip", "nested.zip", "single.zip", "saved.html"]) {
      const site = checkout();
      const review = await startReview(t, site, [downloads.path(name)]);
      await page.goto(review.address);
      await until(() =>
        page
          .locator(".crop img")
          .first()
          .evaluate((image: any) => image.naturalWidth > 0),
      );
      for (const edit of ["tall", "price", "tag"]) await press(page, edit, "Accept");
      await review.stop();
      assert.deepEqual(storedFiles(site), storedFiles(author), name);
      assert.ok(!site.exists(".statecraft"));
    }
  });

  await t.test("its pictures become the baselines of the platform that made them", async () => {
    const records = downloads.read("from ci/report/records.json");
    const site = shopProject(t, app.url);
    for (const [platform, code] of [
      ["../x", 2],
      ["aix", 0],
    ] as const) {
      downloads.write({ "from ci/report/records.json": records.replaceAll(`"${process.platform}"`, `"${platform}"`) });
      assert.equal((await site.run(["approve", "--from", downloads.path("from ci")])).code, code);
    }
    assert.deepEqual(site.list("statecraft/baselines"), ["aix", "manifest.json"]);
    const { report: gated } = await site.scan(["--fail-on-new"]);
    assert.deepEqual(
      gated.causes!.map(({ symptoms }) => symptoms[0]!.label),
      ["NOT_COMPARED"],
    );
    await site.run(["approve", "--cause", gated.causes![0]!.id]);
    assert.equal((await site.scan(["--fail-on-new"])).code, 0);
  });

  await t.test("what is no report, or not this project's, is refused", async () => {
    const site = checkout().write({
      "cut.html": file.subarray(0, file.length - 500),
      "other.zip": Buffer.from(zipSync({ a: file })),
    });
    const before = storedFiles(site);
    const from = (name) => site.run(["approve", "--from", name, "--cause", report.causes![0]!.id]);
    assertRefused(await from("cut.html"), "REPORT_INVALID", /download broke off/);
    assertRefused(await from("other.zip"), "REPORT_INVALID", /holds no report/);
    assertRefused(await from("gone.html"), "REPORT_NOT_FOUND", /gone\.html/);
    assertRefused(await downloads.run(["review", "saved.html"]), "CONFIG_NOT_FOUND", /Run this in the project/);
    assert.deepEqual(storedFiles(site), before);
    const stranger = casesProject(t, app.url, { orders: {}, blog: {} });
    assertRefused(
      await stranger.run(["approve", "--from", ci.path("out/report.html")]),
      "REPORT_INVALID",
      /lacks 3 of its 4 routes/,
    );
    await page.goto(pathToFileURL(site.path("cut.html")).href);
    assert.ok((await page.isVisible("#cut-short")) && (await page.isDisabled("#accept-all")));
  });
});

test("under --against, an accepted change passes only while its pixels stay", async (t) => {
  const [base, app] = [await shopApp(t), await shopApp(t, Object.keys(TITLES))];
  const site = shopProject(t, app.url);
  const scan = () => site.scan(["--against", base.url, "--fail-on-new"]);
  const { causes } = (await scan()).report;
  for (const edit of ["tall", "price", "tag"])
    await site.run(["approve", "--cause", causes!.find(({ title }) => TITLES[edit].test(title))!.id]);
  assert.deepEqual(site.list("statecraft"), ["accepted.json"]);
  assert.deepEqual(editsIn((await scan()).report), ["button", "insert"]);
  app.publish(["tall", "price", "tag"]);
  const { code, cells } = await scan();
  assert.deepEqual([code, cells.orders.visual.status], [0, "changed"]);
  assert.match(cells.orders.warnings[0], /was accepted/);
  app.publish(["price", "tag"]);
  assert.deepEqual(editsIn((await scan()).report), ["price"]);
});

test("watch has the buttons, says what it does, and keeps the reader's place", async (t) => {
  let release: (() => void) | undefined;
  let isHeld = false;
  const ids = Array.from({ length: 8 }, (_, index) => `page-${index}`);
  const app = await serve(t, {
    "/slow.js": (_, response) => (isHeld ? (release = () => response.end()) : response.end()),
    "*": (request, response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<!doctype html><h1>${request.url}</h1>${site.read(`${request.url}.html`)}`),
  });
  const site = casesProject(t, app.url, Object.fromEntries(ids.map((id) => [id, {}])), {
    checks: { "not-found": "off" },
  });
  site
    .write(Object.fromEntries(ids.map((id) => [`${id}.html`, "<p>Fine</p>"])))
    .write({ "page-1.html": "<p>Sum: NaN</p>" });
  const { child, printed } = startWatch(t, site);
  const page = await (await launch(t)).newPage();
  await page.goto(/Report: (\S+)/.exec(await printed(/Report: \S+\n/))![1]!);
  const notice = page.locator("body > .activity");

  await page.locator(".cause").getByRole("button", { name: "Accept" }).click();
  await page.locator("summary", { hasText: "1 known cause" }).waitFor();
  await page.locator(".new-pictures").getByRole("button", { name: "Accept" }).click();
  await page.locator(".new-pictures").waitFor({ state: "detached" });
  assert.deepEqual(site.list("statecraft"), ["baselines", "known.json"]);

  const tile = page.locator('[id="tile-page-5.success.small.light"]');
  await page.locator("summary", { hasText: "1 known cause" }).click();
  await tile.evaluate((element) => element.scrollIntoView({ block: "center" }));
  isHeld = true;
  site.write({ "page-0.html": '<p>undefined</p><script src="/slow.js"></script>' });
  await notice.filter({ hasText: "A scan is running" }).waitFor();
  await until(() => release !== undefined);
  const { y } = (await tile.boundingBox())!;
  isHeld = false;
  release!();
  await page.locator(".cause", { hasText: '"undefined" shows' }).waitFor();
  await until(async () => Math.abs((await tile.boundingBox())!.y - y) < 2);
  assert.ok(await page.locator("details[open]", { hasText: "1 known cause" }).isVisible());
  await notice.waitFor({ state: "hidden" });

  child.kill("SIGINT");
  await notice.filter({ hasText: "The server has stopped" }).waitFor();
});
