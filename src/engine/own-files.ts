// Threads, pages and the app's server load Statecraft's files late, where a missing one would look like the app's fault.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { StatecraftError } from "../shared/errors.js";

const BUILD = fileURLToPath(new URL("../..", import.meta.url));
/** The build writes it. */
const FILE_LIST = "files.json";

export function brokenInstall(message: string, cause?: unknown): StatecraftError {
  const hint = "Install statecraft-ui again. In a clone, run `npm run build`.";
  return new StatecraftError("INSTALL_FAILED", message, hint, { cause });
}

export function assertOwnFiles(): void {
  const list = path.join(BUILD, FILE_LIST);
  const names = existsSync(list) ? (JSON.parse(readFileSync(list, "utf8")) as string[]) : [FILE_LIST];
  const [first, ...rest] = names.map((name) => path.join(BUILD, name)).filter((file) => !existsSync(file));
  if (first)
    throw brokenInstall(
      `Statecraft's own file ${first} is missing${rest.length > 0 ? `, and ${rest.length} more` : ""}.`,
    );
}
