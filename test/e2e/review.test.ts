import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { launch } from "../support/browser.js";
import { until } from "../support/project.js";
import { cardOf, editsIn, press, shopApp, shopProject, startReview, storedFiles, TITLES } from "../support/review.js";

test("review: three of five changes are accepted, and the next scan is red for the other two", async (t) => {
  const app = await shopApp(t);
  const site = shopProject(t, app.url);
  await site.scan();
  await site.run(["approve"]);
  const approved = storedFiles(site);
  app.publish(Object.keys(TITLES));
  assert.deepEqual(editsIn((await site.scan()).report), Object.keys(TITLES).toSorted());
  const review = await startReview(t, site);
  const page = await (await launch(t)).newPage();
  const trouble: string[] = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  await page.goto(review.address);
  const progress = (text) => page.locator("#review-bar .progress", { hasText: new RegExp(`${text}$`) }).waitFor();

  await t.test("undo, in any order, leaves the files as they were", async () => {
    await progress("5 of 5 left");
    await press(page, "tall", "Accept");
    const withHeader = storedFiles(site);
    assert.notDeepEqual(withHeader, approved);
    await press(page, "tall", "Undo");
    assert.deepEqual(storedFiles(site), approved);
    for (const edit of ["price", "tall"]) await press(page, edit, "Accept");
    await press(page, "price", "Undo");
    assert.deepEqual(storedFiles(site), withHeader);
    await page.keyboard.press("Y");
    await progress("None left");
    for (const left of [4, 5]) {
      await page.keyboard.press("u");
      await progress(`${left} of 5 left`);
    }
    assert.deepEqual(storedFiles(site), approved);
  });

  await t.test("only its own page can decide", async () => {
    const pictures = await page.getAttribute("body", "data-pictures");
    const body = JSON.stringify({ action: "accepted", ids: [site.report().causes![0]!.id], pictures });
    const { origin } = new URL(review.address);
    const post = async (url, headers, text = body) =>
      (await fetch(url, { method: "POST", headers, body: text })).status;
    const decisions = new URL("../decisions", review.address);
    assert.deepEqual(
      [
        await post(decisions, {}),
        await post(decisions, { origin: "http://other.test" }),
        await post(decisions, { origin: "null" }),
        await post(`${origin}/decisions`, { origin }),
        await post(decisions, { origin }, "{"),
        await post(decisions, { origin }, body.replace(pictures!, "older")),
      ],
      [403, 403, 403, 403, 400, 409],
    );
    assert.deepEqual(storedFiles(site), approved);
  });

  await t.test(
    "in the inspector, keys decide on the chosen outline and move on, while the last one is stored",
    async () => {
      await cardOf(page, "tall").locator(".crop").click();
      assert.match(await page.innerText("#inspector"), /This accepts both changes in this picture/);
      let release;
      const held = new Promise((resolve) => (release = resolve));
      await page.route("**/decisions", (route) => held.then(() => route.continue()));
      for (const [edit, key] of Object.entries({ tall: "y", insert: "x", price: "y" })) {
        await page.locator("#deciding .subject", { hasText: TITLES[edit] }).waitFor();
        await page.keyboard.press(key);
      }
      await progress("2 of 5 left. Storing…");
      release();
      await progress("2 of 5 left");
      await page.keyboard.press("Escape");
      await press(page, "button", "Reject");
      await press(page, "tag", "Accept");
      await page.reload();
      await page.locator("#outcome", { hasText: "All decided: 3 accepted, 2 rejected" }).waitFor();
    },
  );

  await t.test("undo refuses to overwrite what somebody else has changed", async () => {
    const file = site.path(`statecraft/baselines/${process.platform}/state/success/wide-light.texts.json`);
    fs.appendFileSync(file, "\n");
    await page.keyboard.press("u");
    await page.locator("#review-bar .refusal", { hasText: "has changed since, so nothing was undone" }).waitFor();
  });

  await t.test("another review knows what was accepted", async () => {
    const second = await startReview(t, site);
    const other = await page.context().browser()!.newPage();
    await other.goto(second.address);
    await other.locator("#review-bar .progress", { hasText: "2 of 5 left" }).waitFor();
    await second.stop();
    await other.locator("body > .activity", { hasText: "The server has stopped" }).waitFor();
    assert.ok(await cardOf(other, "insert").getByRole("button", { name: "Accept" }).isDisabled());
  });

  await t.test("the next scan has just the rejected, and the open page follows it", async () => {
    const { code, report } = await site.scan();
    assert.deepEqual([code, editsIn(report)], [1, ["button", "insert"]]);
    await until(
      async () =>
        (await page
          .locator(".cause")
          .count()
          .catch(() => 0)) === 2,
    );
    app.publish(["tall", "price", "tag"]);
    assert.equal((await site.scan()).code, 0);
  });

  const { code, stderr } = await review.stop();
  assert.deepEqual([code, trouble], [0, []]);
  assert.match(stderr, /3 accepted, 2 rejected/);
  assert.doesNotMatch(stderr, /Could not open/);
});
