// The files of what a team has accepted, apart from pictures: findings, and visual changes under `--against`.
import fs from "node:fs/promises";
import path from "node:path";
import { acceptedSchema, type Accepted } from "../report/accepted-changes.js";
import { knownSchema, type Known } from "../report/known/entries.js";
import { outputError } from "../shared/errors.js";
import { renameWithRetries } from "../shared/files.js";
import { entryAt } from "../shared/real-paths.js";
import { mergeableText } from "./mergeable-text.js";
import { assertRealPath } from "./store.js";
import { readStoredList } from "./stored-list.js";

export const KNOWN_FILE = "statecraft/known.json";
export const ACCEPTED_FILE = "statecraft/accepted.json";

const SECTIONS = { [KNOWN_FILE]: "findings", [ACCEPTED_FILE]: "pictures" };

export function readKnown(configFolder: string): Known | undefined {
  const file = path.join(configFolder, KNOWN_FILE);
  if (!entryAt(path.dirname(file))?.isDirectory()) return undefined;
  const about = { name: "list of known findings", ifDeleted: "every finding is new" };
  return readStoredList(file, [SECTIONS[KNOWN_FILE], knownSchema], about);
}

export function readAccepted(configFolder: string): Accepted {
  const file = path.join(configFolder, ACCEPTED_FILE);
  if (!entryAt(path.dirname(file))?.isDirectory()) return {};
  const about = { name: "list of accepted changes", ifDeleted: "every change is new" };
  return readStoredList(file, [SECTIONS[ACCEPTED_FILE], acceptedSchema], about) ?? {};
}

/** Replaces the file in one step. Call it under the baselines' lock. */
export async function replaceFile(file: string, content: string | Buffer): Promise<void> {
  const draft = path.join(path.dirname(file), ".list-new");
  try {
    await fs.rm(draft, { force: true });
    await fs.writeFile(draft, content, { flush: true });
    await renameWithRetries(draft, file);
  } catch (error) {
    await fs.rm(draft, { force: true }).catch(() => {});
    throw outputError(file, error);
  }
}

export async function writeList(configFolder: string, name: keyof typeof SECTIONS, entries: object): Promise<void> {
  assertRealPath(configFolder, name, "file");
  const file = path.join(configFolder, name);
  const previous = entryAt(file) && new TextDecoder().decode(await fs.readFile(file));
  await replaceFile(file, mergeableText(SECTIONS[name], new Map(Object.entries(entries)), previous));
}
