// Lays a recording out as files, and puts them in place all at once.
import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { outputError, StatecraftError } from "../../shared/errors.js";
import { removeFolder, renameWithRetries } from "../../shared/files.js";
import { groupBy } from "../../shared/group-by.js";
import { LIMITS } from "../../shared/limits.js";
import { entryAt } from "../../shared/real-paths.js";
import { withoutQuery } from "../../shared/urls.js";
import { isJson, layOut } from "../json-values.js";
import { bytesOf, type Content, type RecordedPage } from "../model.js";
import { formatHar, inline, type Keep, type Stored } from "./har.js";
import { SIZE_LIMIT } from "./read.js";

/** A longer body would be one unreadable line in a diff. A shorter one than this is not worth sharing. */
const INLINE = { longest: 1000, sharedUpTo: 20 };
const OWN_FILE = /^(\.gitattributes|[^/\\]*\.har|bodies[/\\][^/\\]*\.body)$/;
/** Git on Windows would otherwise change the line ends of the bodies. */
const ATTRIBUTES = "*.body -text\n";

export type Files = Map<string, Buffer>;

function slugOf(text: string): string {
  const slug = text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  // Windows keeps these names for devices.
  return /^(con|prn|aux|nul|com\d|lpt\d)$/.test(slug) ? `${slug}-page` : slug || "index";
}

function fileOf({ title, role }: RecordedPage): string {
  return `${slugOf(withoutQuery(title))}${role === "(default)" ? "" : `.${slugOf(role)}`}.har`;
}

function bodyKeeper(files: Files, uses: Map<string, number>): Keep {
  const kept = new Map<string, Stored>();
  return (content, { entry, name }) => {
    const { text, isBinary } = content;
    const isShared = (uses.get(text) ?? 0) > 1 && text.length > INLINE.sharedUpTo;
    if (text.length <= INLINE.longest && !isShared) return inline(content);
    if (kept.has(text)) return kept.get(text) as Stored;
    const { method, url = "", body } = entry?.request ?? {};
    const label = slugOf(entry ? withoutQuery(url).replace(/^\w+:\/\/[^/]*/, "") : name);
    const nameAt = (count: number): string => {
      const id = JSON.stringify([method, url, body?.text, entry?.variant, name, count]);
      return `bodies/${label}-${createHash("sha256").update(id).digest("hex").slice(0, 6)}.body`;
    };
    let count = 0;
    while (files.has(nameAt(count))) count++;
    const _isIndented = !isBinary && isJson(text) && layOut(text, false) === text;
    files.set(nameAt(count), _isIndented ? Buffer.from(layOut(text, true)) : bytesOf(content));
    const stored = { _file: nameAt(count), ...(_isIndented && { _isIndented }) };
    kept.set(text, stored);
    return stored;
  };
}

export function filesOf(given: RecordedPage[]): Files {
  const pages = given.toSorted((a, b) => (fileOf(a) + a.key < fileOf(b) + b.key ? -1 : 1));
  const uses = new Map<string, number>();
  formatHar(pages, ({ text }: Content) => (uses.set(text, (uses.get(text) ?? 0) + 1), {}));
  const files: Files = new Map([[".gitattributes", Buffer.from(ATTRIBUTES)]]);
  const keep = bodyKeeper(files, uses);
  for (const [file, own] of groupBy(pages, fileOf)) files.set(file, Buffer.from(formatHar(own, keep)));
  if (sizeOf(files) <= LIMITS.recordingBytes) return files;
  const largest = [...files].toSorted(([, a], [, b]) => b.length - a.length).slice(0, 3);
  throw new StatecraftError(
    "RECORDING_FAILED",
    `The recording would be over its limit of ${SIZE_LIMIT}. Its largest files: ${largest.map(([name]) => name).join(", ")}.`,
    "Record against less data, mock the largest answers, or list their addresses in recording.live.",
  );
}

export function sizeOf(files: Files): number {
  return [...files.values()].reduce((sum, { length }) => sum + length, 0);
}

function sideFolder(folder: string, side: "old" | "new"): string {
  return path.join(path.dirname(folder), `.recording-${side}`);
}

/** Undoes what a recording that was killed has left. */
export async function recoverRecording(folder: string): Promise<void> {
  const old = sideFolder(folder, "old");
  if (entryAt(old) && !entryAt(folder)) await renameWithRetries(old, folder);
  await Promise.all([old, sideFolder(folder, "new")].map(removeFolder));
}

/** A user's own files in the folder stay. */
export async function writeRecording(folder: string, files: Files): Promise<void> {
  const draft = sideFolder(folder, "new");
  try {
    await fs.mkdir(path.join(draft, "bodies"), { recursive: true });
    const filter = (file: string): boolean => !OWN_FILE.test(path.relative(folder, file));
    if (entryAt(folder)) await fs.cp(folder, draft, { recursive: true, verbatimSymlinks: true, filter });
    for (const [name, bytes] of files) await fs.writeFile(path.join(draft, name), bytes, { flag: "wx", flush: true });
    if (entryAt(folder)) await renameWithRetries(folder, sideFolder(folder, "old"));
    await renameWithRetries(draft, folder);
  } catch (error) {
    throw outputError(folder, error);
  } finally {
    await recoverRecording(folder);
  }
}
