import fs from "node:fs/promises";
import path from "node:path";
import { isOwnFile } from "../report/artifacts.js";
import {
  ARTIFACTS_FOLDER,
  HTML_REPORT,
  JSON_REPORT,
  OUTPUT_FOLDER,
  RECORDS,
  SIGNPOST,
} from "../report/output-paths.js";
import { StatecraftError } from "../shared/errors.js";
import { PRIVATE_FOLDER } from "../shared/files.js";
import { entryAt, findUnsafePart } from "../shared/real-paths.js";

const GITIGNORE = `${OUTPUT_FOLDER}/.gitignore`;

function unsafe(problem: string): StatecraftError {
  const hint = "Statecraft writes only real files in real folders. Remove or move it, and scan again.";
  return new StatecraftError("OUTPUT_UNSAFE", problem, hint);
}

export function assertSafeOutput(cwd: string): void {
  const problem =
    findUnsafePart(cwd, ARTIFACTS_FOLDER, "folder") ??
    [GITIGNORE, SIGNPOST, RECORDS, JSON_REPORT, HTML_REPORT]
      .map((file) => findUnsafePart(cwd, file, "file"))
      .find(Boolean);
  if (problem) throw unsafe(problem);
}

export async function createOutputFolder(cwd: string): Promise<void> {
  assertSafeOutput(cwd);
  await fs.mkdir(path.join(cwd, OUTPUT_FOLDER), PRIVATE_FOLDER);
  const gitignore = path.join(cwd, GITIGNORE);
  if (!entryAt(gitignore)?.size) await fs.writeFile(gitignore, "*\n", { mode: 0o600 });
}

export async function writeSignpost(cwd: string): Promise<void> {
  const link = path.posix.relative(OUTPUT_FOLDER, HTML_REPORT);
  const page = `<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0; url=${link}"><title>Statecraft report</title><p><a href="${link}">Open the report</a>. If this is inside a zip, unpack all of it first.</p>\n`;
  if (!entryAt(path.join(cwd, SIGNPOST))?.size) await fs.writeFile(path.join(cwd, SIGNPOST), page, { mode: 0o600 });
}

/** The user's own files among the artifacts, relative to that folder. Refuses links and misplaced folders. */
export async function findUserArtifacts(cwd: string, below = ""): Promise<string[]> {
  const folder = path.join(cwd, ARTIFACTS_FOLDER, below);
  if (!entryAt(folder)) return [];
  const found: string[] = [];
  for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
    const relative = path.posix.join(below, entry.name);
    const isOurs = isOwnFile(relative);
    if (entry.isDirectory() && !isOurs) found.push(...(await findUserArtifacts(cwd, relative)));
    else if (entry.isSymbolicLink()) throw unsafe(`${path.join(folder, entry.name)} is a symbolic link.`);
    else if (!entry.isFile()) throw unsafe(`${path.join(folder, entry.name)} is not a regular file.`);
    else if (!isOurs) found.push(relative);
  }
  return found;
}

/** The artifacts folder is replaced whole, so the user's files in it move along into the new one. */
export async function carryOverUserArtifacts(cwd: string, stagedArtifacts: string): Promise<void> {
  for (const file of await findUserArtifacts(cwd)) {
    const problem = findUnsafePart(stagedArtifacts, file, "file");
    const source = path.join(cwd, ARTIFACTS_FOLDER, file);
    if (problem) throw unsafe(`${source} is a file where a folder of screenshots belongs.`);
    await fs.cp(source, path.join(stagedArtifacts, file), { preserveTimestamps: true });
  }
}
