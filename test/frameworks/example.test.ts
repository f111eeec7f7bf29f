import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { EXAMPLE_FOLDER, startExample } from "../../scripts/example-server.js";
import { cellName } from "../../src/report/cell-id.js";
import { launch } from "../support/browser.js";
import { project } from "../support/project.js";

test("the example app", async (t) => {
  const app = await startExample();
  t.after(() => app.stop());

  await t.test("each defect appears at its trigger and nowhere else", async () => {
    const { report } = await project(t).scan([
      "--config",
      path.join(EXAMPLE_FOLDER, "statecraft.config.mts"),
      "--base-url",
      app.url,
    ]);
    const failed = report.executions.filter((cell) => cell.status === "failed");
    assert.equal(report.summary.passed, 56);
    assert.deepEqual(
      report.causes!.map(({ symptoms, rule }) => `${symptoms.map(({ label }) => label).join()} ${rule?.selector}`),
      [
        // As the minified sheet has it, without quotes.
        "invisible-text,ASSERTION_FAILED [data-theme=dark] .outage-label",
        "text-overflow,page-overflow,ASSERTION_FAILED .email",
      ],
    );
    assert.deepEqual(
      failed.map((cell) => `${cellName(cell)}: ${/contrast|leaves its card/.exec(cell.failures[0]!.message)?.[0]}`),
      [
        "orders/error mobile dark: contrast",
        "orders/error desktop dark: contrast",
        "customers/long-content mobile light: leaves its card",
        "customers/long-content mobile dark: leaves its card",
      ],
    );
  });

  await t.test("with no assertions, --strict fails the same dark cells and no other", async () => {
    const config = path.join(EXAMPLE_FOLDER, "statecraft.declared.config.mts");
    const { report } = await project(t).scan([
      "--config",
      config,
      "--strict",
      "--theme",
      "dark",
      "--base-url",
      app.url,
    ]);
    assert.deepEqual(
      report.executions
        .filter((cell) => cell.status === "failed")
        .map((cell) => `${cellName(cell)}: ${cell.findings.map(({ check }) => check).join()}`),
      [
        "orders/error mobile dark: invisible-text",
        "orders/error desktop dark: invisible-text",

        "customers/long-content mobile dark: page-overflow,text-overflow",
      ],
    );
  });

  await t.test("its URL alone finds the three routes and marks both defects", async () => {
    const { report } = await project(t).scan([app.url, "--viewport", "mobile", "--theme", "dark"]);
    assert.deepEqual([report.summary.routes, report.summary.states], [3, 14]);
    assert.deepEqual(
      report.executions.flatMap((cell) => cell.findings.map(({ check }) => `${cell.routeId}/${cell.stateId} ${check}`)),
      [
        "orders/error invisible-text",
        "customers-detail/long-content page-overflow",
        "customers-detail/long-content text-overflow",
      ],
    );
  });

  await t.test("its drawer, dialog and form are a line each", async () => {
    const config = path.join(EXAMPLE_FOLDER, "statecraft.steps.config.mts");
    const filters = ["--viewport", "mobile", "--theme", "dark"];
    const { report } = await project(t).scan(["--config", config, "--strict", "--base-url", app.url, ...filters]);
    assert.deepEqual([report.summary.passed, report.summary.failed], [4, 0]);
  });

  await t.test("no restricted field reaches a browser chunk or the page's HTML", async () => {
    const record = await (await fetch(`${app.url}/api/customers/cus-1048`)).json();
    const folder = path.join(EXAMPLE_FOLDER, ".next/static");
    const chunks = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".js"));
    const shipped =
      chunks.map((file) => fs.readFileSync(path.join(folder, file), "utf8")).join() +
      (await (await fetch(`${app.url}/customers/cus-1048`)).text());
    assert.match(shipped, /Customer not found/);
    for (const secret of [record.name, record.segment, record.contacts[0].email, record.activity[1].summary]) {
      assert.ok(!shipped.includes(secret), secret);
    }
    assert.equal((await fetch(`${app.url}/api/customers/cus-1`)).status, 404);
  });

  await t.test("navigation, retry, and filters kept in the URL", async () => {
    const page = await (await launch(t)).newPage();
    await page.route("**/api/dashboard", (route) => route.fulfill({ json: { metrics: 1 } }), { times: 1 });
    await page.goto(app.url);
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByText("Revenue by day").waitFor();
    await page.getByRole("link", { name: "Orders" }).click();
    await page.getByLabel("Search orders").fill("juniper");
    await page.getByLabel("Status").selectOption("shipped");
    await page.reload();
    await page.locator("tbody").waitFor();
    assert.deepEqual(await page.locator(".order-id").allTextContents(), ["HB-7416"]);
    assert.equal(await page.textContent("nav [aria-current]"), "Orders");
  });
});
