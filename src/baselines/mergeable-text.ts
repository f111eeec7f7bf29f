// Git reports a conflict where two branches insert lines at the same place. So the entries that a stored list has stay
// where they are, and each approval adds its own at a place that follows from their names.
import { createHash } from "node:crypto";
import { parse } from "jsonc-parser";
import { isRecord } from "../shared/is-record.js";

/** A short list is filled up with spacers, so that it has this many such places too. */
const PLACES = 64;

export function isSpacer(name: string): boolean {
  return name.startsWith("~");
}

function namesIn(text: string, section: string): string[] {
  const stored: unknown = parse(text);
  return isRecord(stored) && stored.version === 2 && isRecord(stored[section]) ? Object.keys(stored[section]) : [];
}

/** JSON with a version and the entries under the key `section`, as Prettier lays it out. */
export function mergeableText(section: string, entries: Map<string, unknown>, previousText = ""): string {
  const kept = namesIn(previousText, section).filter((name) => isSpacer(name) || entries.has(name));
  const placed = new Set(kept);
  const added = [...entries.keys()].filter((name) => !placed.has(name)).toSorted();
  // The last line is always a spacer. So every entry ends in a comma, whatever another branch adds or removes.
  const spacers = Array.from({ length: Math.max(1, PLACES - entries.size) }, (_, index) => `~${index + 1}`);
  const layout = kept.some(isSpacer) ? kept : [...kept, ...spacers];
  const place = createHash("sha256").update(added.join()).digest().readUInt32BE() % layout.length;
  const list = layout.toSpliced(place, 0, ...added).map((name) => [name, entries.get(name) ?? ""]);
  return `${JSON.stringify({ version: 2, [section]: Object.fromEntries(list) as unknown }, null, 2)}\n`;
}
