import assert from "node:assert/strict";

/** The text of each file, by its name. */
export type Sources = Record<string, string>;
export type Change = (sources: Sources) => void;
/** "findings" follows `approve --findings`, and "pictures" follows `approve`. */
export type Gate = "findings" | "pictures";
export type Edit = { name: string; gate: Gate; changes: Change[] };

const editFor =
  (gate: Gate) =>
  (name: string, ...changes: Change[]): Edit => ({ name, gate, changes });
export const findings = editFor("findings");
export const pictures = editFor("pictures");

/** Replaces every occurrence in one file. */
export const swap =
  (file: string, from: string, to: string): Change =>
  (sources) => {
    assert.ok(sources[file]?.includes(from), `${file} does not hold ${from}`);
    sources[file] = sources[file]!.replaceAll(from, () => to);
  };

/** Replaces every occurrence in every file, and in the files' names. */
export const rename =
  (from: string, to: string): Change =>
  (sources) => {
    for (const [file, text] of Object.entries(sources)) {
      delete sources[file];
      sources[file.replaceAll(from, to)] = text.replaceAll(from, () => to);
    }
  };

/** Adds to the end of a file, or makes it. */
export const append =
  (file: string, text: string): Change =>
  (sources) => {
    sources[file] = `${sources[file] ?? ""}\n${text}`;
  };

export const css = (rules: string) => append("app.css", rules);

export const remove =
  (file: string): Change =>
  (sources) => {
    delete sources[file];
  };

/** Changes the value in a JSON file, in place. */
export const data =
  (file: string, change: (value: any) => unknown): Change =>
  (sources) => {
    const value = JSON.parse(sources[file]!);
    change(value);
    sources[file] = JSON.stringify(value);
  };

/** The sources after an edit. Throws if the edit, or any part of it, changes nothing. */
export function apply(original: Sources, { name, changes }: Edit): Sources {
  const sources = { ...original };
  for (const [index, change] of changes.entries()) {
    const before = { ...sources };
    change(sources);
    assert.notDeepEqual(sources, before, `Part ${index + 1} of "${name}" changes nothing`);
  }
  assert.notDeepEqual(sources, original, `"${name}" changes nothing`);
  return sources;
}
