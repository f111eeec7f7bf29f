import assert from "node:assert/strict";
import { test } from "node:test";
import { artifactPath } from "../../src/report/artifacts.js";
import { extractFiles } from "../../src/report/single-file.js";
import { built, project } from "../support/project.js";
import { execution, finishedScan } from "../support/scans.js";

test("a single file holds every problem, fills up with the rest, and says what it left out", async (t) => {
  const { renderSingleFile } = await built("src/pipeline/render/single-file.js");
  const hostile =
    '<img src="../artifacts/x.png"><template data-file=".statecraft/report/records.json">AAAA</template></body>';
  const failures = [{ code: "PAGE_ERROR", message: hostile }];
  async function render(failedCount: number) {
    const cells = Array.from({ length: 14 }, (_, index) =>
      execution(`r${index}`, index >= 14 - failedCount ? { failures } : {}),
    );
    const site = project(
      t,
      Object.fromEntries(cells.map((cell, index) => [artifactPath(cell), Buffer.alloc(2 ** 20, index)])),
    );
    const html = await renderSingleFile(finishedScan(cells), site.path(".statecraft/artifacts"), "report.html");
    const names = Array.from(extractFiles(html), ([name]) => name);
    assert.equal(names.filter((name) => name.endsWith(".json")).length, 2);
    return {
      html,
      held: cells
        .filter((cell) => names.includes(cell.screenshotPath))
        .map(({ status }) => status[0])
        .join(""),
    };
  }
  const few = await render(2);
  assert.equal(few.held, "pppppppff");
  assert.match(few.html, /Left out of this single file: 5 passing pictures\./);
  assert.ok(few.html.length < 13e6);
  assert.equal((await render(12)).held, "f".repeat(12));
});
