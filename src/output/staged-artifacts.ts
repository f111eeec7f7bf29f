// Makes the staged artifacts exactly those that the report names.
import fs from "node:fs/promises";
import path from "node:path";
import { artifactFile, artifactsOf, OWN_ARTIFACT } from "../report/artifacts.js";
import type { CellRecord } from "../report/records.js";
import type { Report } from "../report/schema.js";
import { outputError } from "../shared/errors.js";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../shared/files.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { storedFile } from "./stored-scan.js";

export async function adoptArtifacts(
  staged: string,
  folder: string,
  cells: CellRecord[],
  signal: AbortSignal | undefined,
): Promise<void> {
  for (const { execution } of cells) {
    for (const artifact of artifactsOf(execution)) {
      signal?.throwIfAborted();
      const target = path.join(staged, artifactFile(execution, artifact.kind));
      try {
        await fs.mkdir(path.dirname(target), PRIVATE_FOLDER);
        await fs.writeFile(target, await fs.readFile(storedFile(folder, artifact.path)), PRIVATE_FILE);
      } catch (error) {
        throw outputError(target, error);
      }
    }
  }
}

/** An earlier attempt at a cell may have left files, and a cell that passed a trace. */
export async function dropUnusedArtifacts(staged: string, { executions }: Report): Promise<void> {
  const used = new Set(executions.flatMap((cell) => artifactsOf(cell).map(({ kind }) => artifactFile(cell, kind))));
  for (const file of (await fs.readdir(staged, { recursive: true })).map(withForwardSlashes)) {
    if (OWN_ARTIFACT.test(file) && !used.has(file)) await fs.rm(path.join(staged, file));
  }
}
