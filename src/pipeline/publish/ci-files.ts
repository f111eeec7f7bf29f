// The files for CI, which may be anywhere. They appear only once the report that they describe has.
import fs from "node:fs/promises";
import path from "node:path";
import { HTML_REPORT, JSON_REPORT, RECORDS } from "../../report/output-paths.js";
import type { CiFiles, RenderedReport } from "../../report/rendered.js";
import { outputError, StatecraftError } from "../../shared/errors.js";
import { entryAt, findUnsafePart } from "../../shared/real-paths.js";
import { mayBeSameFile, resolveUserPath } from "../../shared/user-paths.js";

async function assertWritable(file: string): Promise<void> {
  try {
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.access(entryAt(file)?.isFile() ? file : path.dirname(file), fs.constants.W_OK);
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
  for (const format of ["junit", "markdown", "html"] as const) {
    if (typed[format] === undefined) continue;
    const file = resolveUserPath(cwd, typed[format]);
    if (taken.some((other) => mayBeSameFile(other, file)))
      throw new StatecraftError("USAGE", `--${format} names ${file}, which is another output.`, "Choose another file.");
    await assertWritable(file);
    taken.push((files[format] = file));
  }
  return files;
}

/** In place, since a runner makes its summary file beforehand, and has to be able to read it afterwards. */
export async function writeCiFiles(files: RenderedReport["ciFiles"]): Promise<void> {
  for (const { path: file, content } of files) {
    await assertWritable(file);
    await fs
      .writeFile(file, content, { mode: 0o600 })
      .catch((error: unknown) => Promise.reject(outputError(file, error)));
  }
}
