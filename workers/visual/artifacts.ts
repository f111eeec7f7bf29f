import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { artifactFile, type ArtifactKind } from "../../src/report/artifacts.js";
import { messageOf, systemCodeOf } from "../../src/shared/errors.js";
import type { RunningJob } from "../thread/running-job.js";

export function stagedFile({ task }: RunningJob, kind: ArtifactKind): string {
  return path.join(task.artifactsFolder, artifactFile(task.visit, kind));
}

/** Synchronous, so that the file is whole even if the next hook blocks the thread. Gives whether it worked. */
export function saveArtifact(run: RunningJob, kind: ArtifactKind, content: Buffer): boolean {
  const file = stagedFile(run, kind);
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, content, { mode: 0o600, flush: true });
    return true;
  } catch (error) {
    run.notes.writeError = { path: file, code: systemCodeOf(error), message: messageOf(error) };
    return false;
  }
}
