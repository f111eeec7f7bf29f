import assert from "node:assert/strict";
import { test } from "node:test";
import { pastRouteLimit } from "../../src/report/notes.js";
import { built } from "../support/project.js";
import { execution, finishedScan } from "../support/scans.js";

const { renderJunit, renderMarkdown } = await built("src/pipeline/render/ci.js");
const { renderHtml } = await built("src/pipeline/render/html.js");
const { printSummary } = await built("src/cli/summary.js");

function terminalOf(t, scan) {
  const write = t.mock.method(process.stderr, "write", () => true);
  printSummary({ ...scan, htmlPath: "index.html" });
  write.mock.restore();
  return write.mock.calls.map((call) => call.arguments[0]).join("");
}

const outputsOf = async (t, scan) => [
  terminalOf(t, scan),
  renderJunit(scan),
  renderMarkdown(scan),
  await renderHtml(scan),
];
const headOf = async (scan) => /<title>(.*) ·[^]*<h1 class="(\w+)"/.exec(await renderHtml(scan))!.slice(1);
const FINDING = { check: "http-status", level: "warn", message: "It answered 500." };

test("every output says what was not covered", async (t) => {
  const scan = finishedScan([execution("home")], {
    configured: 4,
    skipped: [{ routeId: "home", stateId: "empty", reason: "It has no list." }],
    leftOut: [{ path: "/far", reason: pastRouteLimit(1) }],
  });
  scan.records.filters = "--theme light";
  for (const output of await outputsOf(t, scan)) {
    for (const said of [
      /1 of 4 cells \(--theme light\)/,
      /home\/empty[^]*It has no list/,
      /1 route past --max-routes/,
      /\/far/,
    ])
      assert.match(output, said);
  }
  assert.match(renderJunit(scan), /<testsuites [^>]*tests="4" failures="0" errors="0" skipped="3"/);
});

test("the report is green, and says All passed, only if nothing was found or left unscanned", async () => {
  assert.deepEqual(await headOf(finishedScan([execution("a")])), ["All passed", "passed"]);
  for (const [scan, caveat] of [
    [finishedScan([execution("a", { findings: [FINDING] })]), "1 with findings"],
    [finishedScan([execution("a", { flaky: true })]), "1 flaky"],
    [finishedScan([execution("a")], { configured: 3 }), "2 not scanned"],
    [finishedScan([execution("a")], { leftOut: [{ path: "/b", reason: pastRouteLimit(1) }] }), "1 route not visited"],
  ]) {
    assert.deepEqual(await headOf(scan), [`1 passed, ${caveat}`, "warned"]);
    assert.match(renderMarkdown(scan), new RegExp(`^## Statecraft: ! 1 cell passed, ${caveat}`));
  }
});

test("a check that crashed is shown beside the findings of the others", async (t) => {
  const failures = [{ code: "CHECK_FAILED", message: "The check a11y could not run: TypeError" }];
  for (const output of await outputsOf(t, finishedScan([execution("a", { failures, findings: [FINDING] })])))
    assert.match(output, /a11y could not run/);
});

test("1,500 different failures fit on a terminal, and the rest are counted", (t) => {
  const failed = (index) =>
    execution(`r${index}`, { failures: [{ code: "PAGE_ERROR", message: `e${index}${"x".repeat(1900)}` }] });
  const printed = terminalOf(t, finishedScan(Array.from({ length: 1500 }, (_, index) => failed(index))));
  assert.ok(printed.length < 60_000, `${printed.length} characters`);
  assert.match(printed, /1475 more causes[^]*1500 failed/);
});
