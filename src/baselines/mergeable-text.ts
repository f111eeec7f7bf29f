// Git reports a conflict where two branches insert lines at the same place. So a stored list has one line an entry,
// the lines that it has stay where they are, and each approval adds its own at a place that follows from their names.
import { createHash } from "node:crypto";

const TAIL = "\n  }\n}\n";
/** Blank lines, so that a small list has many such places too. */
const SPARE_PLACES = 63;

/** Each line's name, or "" for a blank one. Nothing if the text is laid out in another way. */
function layoutOf(text: string, head: string): string[] | undefined {
  if (!text.startsWith(head) || !text.endsWith(TAIL)) return undefined;
  const lines = text.slice(head.length, -TAIL.length).split("\n");
  const names = lines.map((line) => (line === "" ? "" : /^ {4}"([^"]+)": \{.*\},?$/.exec(line)?.[1]));
  return names.every((name) => name !== undefined) ? names : undefined;
}

/** JSON with a version, and the entries under the key `section`. */
export function mergeableText(section: string, entries: Map<string, unknown>, previousText = ""): string {
  const head = `{\n  "version": 1,\n  "${section}": {\n`;
  const previous = layoutOf(previousText.replaceAll("\r\n", "\n"), head) ?? Array<string>(SPARE_PLACES).fill("");
  const placed = new Set<string>();
  const layout = previous.filter((name) => name === "" || (entries.has(name) && !placed.has(name) && placed.add(name)));
  const added = [...entries.keys()].filter((name) => !placed.has(name)).toSorted();
  // Never after the last entry, whose line would gain a comma on both branches.
  const places = layout.findLastIndex((name) => name !== "") + 1;
  const place =
    places === 0 ? layout.length : createHash("sha256").update(added.join()).digest().readUInt32BE() % places;
  const names = [...layout.slice(0, place), ...added, ...layout.slice(place)];
  const last = names.findLastIndex((name) => name !== "");
  const lines = names.map(
    (name, index) => name && `    "${name}": ${JSON.stringify(entries.get(name))}${index < last ? "," : ""}`,
  );
  return head + lines.join("\n") + TAIL;
}
