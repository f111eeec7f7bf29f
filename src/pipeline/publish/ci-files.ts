// The files for CI, which may be anywhere. They appear only once the report that they describe has.
import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { outputError, StatecraftError } from "../../contracts/errors.js";
import { HTML_REPORT, JSON_REPORT, RECORDS } from "../../contracts/paths.js";
import type { CiFiles, RenderedReport } from "../../contracts/rendered.js";
import { PRIVATE_FILE } from "../../project/files.js";
import { findUnsafePart } from "../../project/real-paths.js";
import { resolveUserPath } from "../../project/user-files.js";

async function assertWritable(file: string): Promise<void> {
  try {
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.access(path.dirname(file), fs.constants.W_OK);
  } catch (error) {
    throw outputError(file, error);
  }
  const problem = findUnsafePart(path.dirname(file), path.basename(file), "file");
  if (problem)
    throw new StatecraftError("OUTPUT_UNSAFE", problem, "Name a regular file, or one that does not exist yet.");
}

/** Refuses a bad path now, rather than after a long capture. */
export async function resolveCiFiles(cwd: string, typed: CiFiles): Promise<CiFiles> {
  const taken = [HTML_REPORT, JSON_REPORT, RECORDS].map((file) => path.join(cwd, file));
  const files: CiFiles = {};
  for (const format of ["junit", "markdown"] as const) {
    if (typed[format] === undefined) continue;
    const file = resolveUserPath(cwd, typed[format]);
    if (taken.includes(file))
      throw new StatecraftError("USAGE", `--${format} names ${file}, which is another output.`, "Choose another file.");
    await assertWritable(file);
    taken.push((files[format] = file));
  }
  return files;
}

export async function withCiFiles(files: RenderedReport["ciFiles"], commit: () => Promise<void>): Promise<void> {
  const drafts = files.map((file) => ({ ...file, draft: `${file.path}.${randomUUID()}.tmp` }));
  const failOn =
    (file: string) =>
    (error: unknown): Promise<never> =>
      Promise.reject(outputError(file, error));
  try {
    for (const file of drafts) await fs.writeFile(file.draft, file.content, PRIVATE_FILE).catch(failOn(file.path));
    await commit();
    for (const file of drafts) await fs.rename(file.draft, file.path).catch(failOn(file.path));
  } finally {
    for (const { draft } of drafts) await fs.rm(draft, { force: true });
  }
}
