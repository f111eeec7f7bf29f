import assert from "node:assert/strict";
import { test } from "node:test";
import { unpackTexts } from "../../src/report/picture-texts.js";
import { json, serve } from "../support/app.js";
import { assertFailed, assertRefused, casesProject } from "../support/project.js";
import { ITEMS, script } from "../support/shows.js";

const PASSWORD = 'Zq7xx "kukka"&é\\Wv9xx';
/** No way of escaping changes these parts of it. */
const TRACES = /Zq7|kukka|Wv9xx/;
const FIELDS = '<input id="a" type="password"><input id="b"><input id="c" type="password" disabled><button>Go</button>';
const onClick = (code: string): string =>
  FIELDS + script(`show("Hello"); document.querySelector("button").onclick = async () => { ${code} }`);
const typing = (field: string): object[] => [{ fill: field, value: PASSWORD }, { click: "button" }];

test("a typed password reaches no report and no terminal", async (t) => {
  const app = await serve(t, {
    "/quoted": onClick(`const typed = a.value;
      console.error("Refused", JSON.stringify({ typed })); console.error(new URLSearchParams({ typed }).toString());
      alert(typed); history.pushState(0, "", "/as/" + encodeURIComponent(typed));
      await fetch("/down/" + encodeURIComponent(typed));
      show("The word undefined is not what was typed here: " + typed + " " + typed); throw new Error("Wrong: " + typed);`),
    "/plain": onClick('throw new Error("Wrong: " + b.value)'),
    "/derived": onClick(
      'show((await (await fetch("/items/" + encodeURIComponent(a.value))).json())[0]?.name ?? "None")',
    ),
    "/keys": onClick('console.error(a.value); fetch("/as/" + a.value, { method: "POST" }).catch(() => {})'),
    "*": (request, response) => json(ITEMS, request.url!.startsWith("/items") ? 200 : 500)(request, response),
  });
  const typed = JSON.stringify(PASSWORD);
  const site = casesProject(t, app.url, {
    quoted: { steps: typing("#a") },
    plain: { steps: typing("#b") },
    derived: { steps: typing("#a"), derive: "empty" },
    keys: {
      hooks: `async afterNavigate({ page }) {
        await page.locator("#a").pressSequentially(${typed}); await page.click("button");
        console.log("Typed", await page.inputValue("#a")); throw new Error("Quiz: " + ${typed}); }`,
    },
  });
  const { cells, stdout, stderr } = await site.scan(["--ndjson", "--junit", "junit.xml", "--markdown", "summary.md"]);
  assert.deepEqual(cells.quoted.diagnostics.pageErrors, ["Error: Wrong: [REDACTED]"]);
  assert.match(cells.quoted.url, /\/as\/\[REDACTED\]$/);
  assertFailed(cells.plain, "PAGE_ERROR", /Wrong: \[REDACTED\]/);
  assertFailed(cells.keys, "HOOK_FAILED", /Quiz: \[REDACTED\]/);
  assert.deepEqual(cells.derived.failures, []);
  assert.match(stderr, /Typed \[REDACTED\]/);

  const files = [
    "junit.xml",
    "summary.md",
    ...site.list(".statecraft/report").map((name) => `.statecraft/report/${name}`),
  ];
  const records = Object.values<{ texts?: string }>(JSON.parse(site.read(".statecraft/report/records.json")).cells);
  const pictured = JSON.stringify(records.map(({ texts }) => texts && unpackTexts(texts)));
  assert.match(pictured, /typed here: \[REDACTED\]/);
  // What is packed or encrypted has any three letters by chance.
  for (const text of [stdout, stderr, pictured, ...files.map(site.read)])
    assert.doesNotMatch(text.replace(/[\w+/=-]{60,}|sha256-[^']+/g, ""), TRACES);
});

test("a login that fails does not quote its password, and nor does the app's server", async (t) => {
  const free = await serve(t);
  free.stop();
  const webServer = { command: "node server.cjs", url: free.url, stderr: "pipe" };
  const site = casesProject(t, free.url, { home: {} }, { webServer, auth: { setup: "login.mts" } }).write({
    "server.cjs": `require("node:http").createServer((request, response) => {
      console.error("Asked for", request.url);
      response.writeHead(200, { "content-type": "text/html" }).end(${JSON.stringify(FIELDS)});
    }).listen(${free.port}, "127.0.0.1");`,
    "login.mts": `export default async ({ page }) => {
      await page.goto("/"); await page.fill("#a", ${JSON.stringify(PASSWORD)});
      await page.goto("/as/" + encodeURIComponent(await page.inputValue("#a")));
      await page.fill("#c", "never-typed-kukka", { timeout: 1000 }).catch(({ message }) => {
        throw new Error("At " + page.url() + " " + message); }); }`,
  });
  const result = await site.run(["scan"]);
  assertRefused(result, "AUTH_FAILED", /At \S+\/as\/\[REDACTED\] /);
  assert.match(result.stderr, /Asked for \/as\/\[REDACTED\]/);
  assert.doesNotMatch(result.stderr, TRACES);
});
