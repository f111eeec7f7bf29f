// A team's own Playwright tests, which use the matcher and `forceState`.
import assert from "node:assert/strict";
import { findBrowser } from "../../src/engine/browser/find-browser.js";
import { json } from "./app.js";
import { start } from "./project.js";
import { ITEMS, list } from "./shows.js";
import { serveAndLogWrites } from "./writes.js";

const BROKEN = `<p id="tag" style="width: 40px; overflow: hidden; white-space: nowrap">Overdue invoices</p><p id="sum">Total: NaN</p><input autofocus>`;

const TESTS = `
const expect = base.extend(matchers);

test("sound", async ({ page }) => {
  await page.goto("/orders");
  await expect(page).toHaveNoFindings();
});

test("broken", async ({ page }) => {
  await page.goto("/broken");
  await expect(page).toHaveNoFindings();
});

test("excused", async ({ page }) => {
  await page.goto("/broken");
  await page.fill("input", "Ada");
  const read = () => page.evaluate(() => [document.documentElement.outerHTML, document.adoptedStyleSheets.length, Reflect.ownKeys(window).length, document.activeElement?.localName]);
  const before = await read();
  await expect(page).toHaveNoFindings({ exempt: ["#sum"], checks: { "text-overflow": "warn" } });
  await expect(page).not.toHaveNoFindings();
  expect(await read()).toEqual(before);
  // @ts-expect-error
  await expect(expect(page).toHaveNoFindings({ checks: { overflow: "off" } })).rejects.toThrow(/overflow/);
});

test("on its way", async ({ page }) => {
  await page.goto("/broken");
  await page.evaluate(() => void setTimeout(() => (document.body.innerHTML = "<p>Total: 3</p>"), 400));
  await expect(page).toHaveNoFindings();
});

for (const [state, text] of [["empty", "No items"], ["error", "Failed"], ["loading", "Loading…"]] as const)
  test(state, async ({ page }) => {
    await page.goto("/login");
    await page.goto("/orders#top");
    await forceState(page, state);
    await expect(page.locator("main")).toHaveText(text);
    await page.click("text=Save");
    await expect(page.locator("button")).toHaveText("Not saved");
    await expect(page.locator("html")).not.toHaveAttribute("data-theme", /./);
    await expect(page).toHaveNoFindings();
  });

test("no data", async ({ page }) => {
  await page.goto("/broken");
  await expect(forceState(page, "empty")).rejects.toThrow(/cannot be forced here/);
});
`;

/** `runner` is the package that the team has Playwright Test from. */
export async function runTeamTests(t, site, runner: string, extension: "mts" | "cts") {
  const save = `<button onclick="new WebSocket('/live').onopen = ({ target }) => { target.send('save'); fetch('/api/save', { method: 'POST' }).catch(() => (this.textContent = 'Not saved')); }">Save</button>`;
  const app = await serveAndLogWrites(t, {
    "/login": '<script>document.cookie = "user=ada"</script>',
    "/orders": save + list("/api/items"),
    "/broken": BROKEN,
    "/api/items": (request, response) => json(ITEMS, request.headers.cookie ? 200 : 401)(request, response),
  });
  const launchOptions = { executablePath: await findBrowser({ headed: false }) };
  site.write({
    "playwright.config.js": `module.exports = ${JSON.stringify({ testMatch: `*.spec.${extension}`, workers: 1, timeout: 90_000, reporter: "json", build: { external: ["**/dist/**"] }, use: { baseURL: app.url, launchOptions } })};`,
    [`team.spec.${extension}`]: `import { test, expect as base } from "${runner}";\nimport { forceState, matchers } from "statecraft-ui/playwright";\n${TESTS}`,
  });
  const { stdout, stderr } = await start(
    process.execPath,
    [`node_modules/${runner.replace(/^playwright.*/, "playwright")}/cli.js`, "test"],
    { cwd: site.dir },
  ).done;
  const { suites, errors } = JSON.parse(stdout || assert.fail(stderr));
  assert.deepEqual(errors, []);
  const tests = Object.fromEntries<any>(
    suites[0].specs.map(({ title, tests: [one] }) => [title, { ...one.results[0], annotations: one.annotations }]),
  );
  const { broken, excused, ...others } = tests;
  assert.deepEqual(
    Object.entries<any>({ excused, ...others }).flatMap(([title, { error }]) =>
      error ? `${title}: ${error.message}` : [],
    ),
    [],
  );
  assert.equal(Object.keys(tests).length, 8);
  assert.match(broken.error.message, /2 findings:[^]*leaked-value: .*NaN[^]*#sum/);
  assert.match(broken.error.message, /text-overflow: "Overdue invoices" is cut off/);
  assert.ok(Buffer.from(broken.attachments.find(({ name }) => name === "findings.png").body, "base64").includes("PNG"));
  assert.match(excused.annotations[0].description, /^text-overflow/);
  assert.deepEqual(app.writes, []);
}
