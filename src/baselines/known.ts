// The file of findings that a team has accepted.
import fs from "node:fs/promises";
import path from "node:path";
import { knownSchema, type Known } from "../report/known/entries.js";
import { outputError } from "../shared/errors.js";
import { renameWithRetries } from "../shared/files.js";
import { entryAt } from "../shared/real-paths.js";
import { mergeableText } from "./mergeable-text.js";
import { assertRealPath } from "./store.js";
import { readStoredList } from "./stored-list.js";

export const KNOWN_FILE = "statecraft/known.json";

export function readKnown(configFolder: string): Known | undefined {
  const file = path.join(configFolder, KNOWN_FILE);
  if (!entryAt(path.dirname(file))?.isDirectory()) return undefined;
  const about = { name: "list of known findings", ifDeleted: "every finding is new" };
  return readStoredList(file, ["findings", knownSchema], about);
}

/** Call it under the baselines' lock. */
export async function writeKnown(configFolder: string, known: Known): Promise<void> {
  assertRealPath(configFolder, KNOWN_FILE, "file");
  const file = path.join(configFolder, KNOWN_FILE);
  const draft = path.join(path.dirname(file), ".known-new");
  try {
    const previous = entryAt(file) && new TextDecoder().decode(await fs.readFile(file));
    await fs.rm(draft, { force: true });
    await fs.writeFile(draft, mergeableText("findings", new Map(Object.entries(known)), previous), { flush: true });
    await renameWithRetries(draft, file);
  } catch (error) {
    await fs.rm(draft, { force: true }).catch(() => {});
    throw outputError(file, error);
  }
}
