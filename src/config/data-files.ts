import { statSync } from "node:fs";
import { StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { resolveUserPath } from "../shared/user-paths.js";

/** The absolute path of a data file that a setting names, once it is known to be there and of a sane size. */
export function findDataFile(setting: string, folder: string, typed: string): string {
  const file = resolveUserPath(folder, typed);
  const entry = statSync(file, { throwIfNoEntry: false });
  if (!entry?.isFile()) {
    throw new StatecraftError(
      "CONFIG_INVALID",
      `${setting}: there is no file at ${file}.`,
      `Correct the path. It starts from ${folder}.`,
    );
  }
  if (entry.size > LIMITS.dataFileBytes) {
    const message = `${setting}: ${file} has ${entry.size} bytes, and the limit is ${LIMITS.dataFileBytes}.`;
    throw new StatecraftError("CONFIG_INVALID", message, "Use a smaller file.");
  }
  return file;
}
