import { realpathSync } from "node:fs";
import path from "node:path";
import { variable } from "./runner.js";

export interface Folders {
  workspace: string;
  cwd: string;
}

function resolveLinks(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    return folder;
  }
}

/** Without links or Windows' short names, so that the two can be compared. */
export function readFolders(): Folders {
  return { workspace: resolveLinks(variable("GITHUB_WORKSPACE")), cwd: resolveLinks(process.cwd()) };
}

/** From the workspace and with forward slashes, as GitHub names a file. Gives nothing for a file outside it. */
export function inWorkspace(file: string, { workspace, cwd }: Folders, paths: typeof path = path): string | undefined {
  const relative = paths.relative(workspace, paths.resolve(cwd, file));
  const parts = relative.split(paths.sep);
  return parts[0] === ".." || paths.isAbsolute(relative) ? undefined : parts.join("/");
}
