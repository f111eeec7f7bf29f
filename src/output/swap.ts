// Replaces the visible set with a staged one, and undoes that from any point.
import fs from "node:fs/promises";
import path from "node:path";
import { ARTIFACTS_FOLDER, HTML_REPORT, JSON_REPORT, RECORDS } from "../report/output-paths.js";
import { flushFolder, PRIVATE_FILE, PRIVATE_FOLDER, renameWithRetries } from "../shared/files.js";
import { entryAt } from "../shared/real-paths.js";

/** Shown in this order and hidden in reverse, so that a visible report always has its own pictures. */
const SHOW_ORDER = [ARTIFACTS_FOLDER, RECORDS, JSON_REPORT, HTML_REPORT];
const HIDE_ORDER = SHOW_ORDER.toReversed();

/** While this file is in a staging folder, the visible set may be half replaced. */
const MARKER = "publishing";

export function stagedPath(staging: string, set: "new" | "old", item: string): string {
  return path.join(staging, set, path.basename(item));
}

export function isPublishing(staging: string): boolean {
  return entryAt(path.join(staging, MARKER)) !== undefined;
}

async function move(from: string, to: string): Promise<void> {
  await renameWithRetries(from, to);
  await Promise.all([flushFolder(path.dirname(from)), flushFolder(path.dirname(to))]);
}

async function endPublishing(staging: string): Promise<void> {
  await fs.unlink(path.join(staging, MARKER));
  // The outcome is settled by now, and a failed flush must not report otherwise.
  await flushFolder(staging).catch(() => {});
}

export async function swapIn(cwd: string, staging: string, signal: AbortSignal | undefined): Promise<void> {
  await fs.mkdir(path.join(staging, "old"), PRIVATE_FOLDER);
  await fs.mkdir(path.dirname(path.join(cwd, HTML_REPORT)), PRIVATE_FOLDER);
  await flushFolder(path.join(staging, "new"));
  await fs.writeFile(path.join(staging, MARKER), "", PRIVATE_FILE);
  await flushFolder(staging);
  for (const item of HIDE_ORDER) {
    if (entryAt(path.join(cwd, item))) await move(path.join(cwd, item), stagedPath(staging, "old", item));
  }
  for (const item of SHOW_ORDER) await move(stagedPath(staging, "new", item), path.join(cwd, item));
  signal?.throwIfAborted();
  await endPublishing(staging);
}

/** Reads what was moved from where the files are, so it can itself be interrupted and run again. */
export async function rollBack(cwd: string, staging: string): Promise<void> {
  for (const item of HIDE_ORDER) {
    const staged = stagedPath(staging, "new", item);
    if (!entryAt(staged) && entryAt(path.join(cwd, item))) await move(path.join(cwd, item), staged);
  }
  await fs.mkdir(path.dirname(path.join(cwd, HTML_REPORT)), PRIVATE_FOLDER);
  for (const item of SHOW_ORDER) {
    const hidden = stagedPath(staging, "old", item);
    if (entryAt(hidden)) await move(hidden, path.join(cwd, item));
  }
  await endPublishing(staging);
}
