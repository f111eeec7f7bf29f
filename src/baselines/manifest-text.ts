// Git reports a conflict where two branches insert lines at the same place. So the manifest has one line a picture,
// the lines that it has stay where they are, and each approval adds its own at a place that follows from their names.
import { createHash } from "node:crypto";
import type { Manifest } from "./manifest.js";

const HEAD = '{\n  "version": 1,\n  "pictures": {\n';
const TAIL = "\n  }\n}\n";
/** Blank lines, so that a small manifest has many such places too. */
const SPARE_PLACES = 63;

/** Each line's picture, or "" for a blank one. Nothing if the text is laid out in another way. */
function layoutOf(text: string): string[] | undefined {
  if (!text.startsWith(HEAD) || !text.endsWith(TAIL)) return undefined;
  const lines = text.slice(HEAD.length, -TAIL.length).split("\n");
  const files = lines.map((line) => (line === "" ? "" : /^ {4}"([^"]+)": \{.*\},?$/.exec(line)?.[1]));
  return files.every((file) => file !== undefined) ? files : undefined;
}

export function manifestText(manifest: Manifest, previousText = ""): string {
  const previous = layoutOf(previousText.replaceAll("\r\n", "\n")) ?? Array<string>(SPARE_PLACES).fill("");
  const placed = new Set<string>();
  const layout = previous.filter(
    (file) => file === "" || (manifest.has(file) && !placed.has(file) && placed.add(file)),
  );
  const added = [...manifest.keys()].filter((file) => !placed.has(file)).toSorted();
  // Never after the last picture, whose line would gain a comma on both branches.
  const places = layout.findLastIndex((file) => file !== "") + 1;
  const place =
    places === 0 ? layout.length : createHash("sha256").update(added.join()).digest().readUInt32BE() % places;
  const files = [...layout.slice(0, place), ...added, ...layout.slice(place)];
  const last = files.findLastIndex((file) => file !== "");
  const lines = files.map(
    (file, index) => file && `    "${file}": ${JSON.stringify(manifest.get(file))}${index < last ? "," : ""}`,
  );
  return HEAD + lines.join("\n") + TAIL;
}
