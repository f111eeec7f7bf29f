import assert from "node:assert/strict";
import { test } from "node:test";
import { renderJunit, renderMarkdown } from "../../src/pipeline/render/ci.js";
import { launch } from "../support/browser.js";
import { execution, finishedScan } from "../support/scans.js";

test("JUnit and Markdown hold any text as text, within their limits", async (t) => {
  const hostile = '</failure>]]><img src=x> & "q" ```\n\n# Title @team [a](b) [[ATTACHMENT|/secret]] \u0001 \ud800 é';
  const failed = Array.from("abcdefghijkl", (id) =>
    execution(`bad/${id}`, { failures: [{ code: "ASSERTION_FAILED", message: hostile + id + "<".repeat(1500) }] }),
  );
  const scan = finishedScan([execution("ok"), ...failed]);

  const page = await (await launch(t)).newPage();
  const parsed = await page.evaluate((xml) => {
    const document = new DOMParser().parseFromString(xml, "application/xml");
    const texts = ["parsererror", "testcase", "failure"].map((name) =>
      [...document.querySelectorAll(name)].map((node) => node.textContent),
    );
    return {
      counts: texts.map((list) => list.length),
      failure: texts[2]![0]!,
      total: document.documentElement.getAttribute("failures"),
    };
  }, renderJunit(scan));
  assert.deepEqual([parsed.counts, parsed.total], [[0, 13, 12], "12"]);
  assert.ok(
    parsed.failure.startsWith(`ASSERTION_FAILED: ${hostile.split("[[")[0]}[ [ATTACHMENT|/secret]] \uFFFD \uFFFD é`),
    parsed.failure,
  );

  const markdown = renderMarkdown(scan);
  assert.match(markdown, /^## Statecraft: ✕ 12 of 13 cells failed[^]*`bad\/a small light`[^]*has \d+ more/);
  assert.doesNotMatch(markdown, /<img|^# Title|@team|```|\]\(/m);
  assert.ok(Buffer.byteLength(markdown) < 65_536);
});
