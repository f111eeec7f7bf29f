// For tests of --changed.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { cellName } from "../../src/report/cell-id.js";

export const captured = ({ report }) => report.executions.filter((cell) => !cell.capturedAt).map(cellName);

/** All of a scan that must not depend on how it came about: its report without the times, and its pictures. */
export function substanceOf(site) {
  const passing = ["capturedAt", "durationMs", "wallMs", "generatedAt"];
  const text = site.read(".statecraft/report/statecraft.json");
  const pictures = fs
    .readdirSync(site.path(".statecraft/artifacts"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".png"))
    .toSorted()
    .map((file) => [
      file,
      createHash("sha1")
        .update(fs.readFileSync(site.path(`.statecraft/artifacts/${file}`)))
        .digest("hex"),
    ]);
  assert.ok(pictures.length > 0);
  return { report: JSON.parse(text, (key, value) => (passing.includes(key) ? undefined : value)), pictures };
}
