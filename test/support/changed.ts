// For tests of --changed.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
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

const DAY_MS = 24 * 60 * 60 * 1000;
const UNTIL_NOON_MS = DAY_MS / 2 - (Date.now() % DAY_MS);

/** The environment of a CLI that runs at about noon, this many days from today. */
export const onDay = (days: number) => ({
  TZ: "UTC",
  CLOCK_SHIFT_MS: String(UNTIL_NOON_MS + days * DAY_MS),
  NODE_OPTIONS: `-r ${JSON.stringify(fileURLToPath(new URL("shifted-day.cjs", import.meta.url)))}`,
});

export const capturedRoutes = (scan) => captured(scan).map((name) => name.split("/")[0]);
