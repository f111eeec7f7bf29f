import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { BASE_FOLDER_PREFIX, BROWSER_FOLDER_PREFIX, TEMPORARY_FOLDER_LIST } from "../report/output-paths.js";
import { messageOf, StatecraftError } from "../shared/errors.js";
import { removeFolder } from "../shared/files.js";
import { findUnsafePart } from "../shared/real-paths.js";
import { isPublishing, rollBack } from "./swap.js";

/** Removes the browser's folders and the base's checkout that a killed scan left, and nothing else, whatever the list says. */
export async function sweepTemporaryFolders(staging: string): Promise<void> {
  const ownFolder = new RegExp(
    `^(playwright_chromiumdev_profile-|${BROWSER_FOLDER_PREFIX}|${BASE_FOLDER_PREFIX})\\w+$`,
  );
  for (const folder of (await readFile(path.join(staging, TEMPORARY_FOLDER_LIST), "utf8")).split("\n")) {
    const name = path.basename(folder);
    if (ownFolder.test(name)) await removeFolder(path.join(tmpdir(), name));
  }
}

/** Clears a staging folder that nothing works in any more, first undoing a half-done publication. */
export async function recover(cwd: string, staging: string): Promise<void> {
  if (isPublishing(staging)) {
    try {
      const problem = findUnsafePart(staging, "old", "folder") ?? findUnsafePart(staging, "new", "folder");
      if (problem) throw new Error(problem);
      await rollBack(cwd, staging);
    } catch (cause) {
      const message = `A publication broke off, and the last report could not be put back: ${messageOf(cause)}`;
      const hint = `What is missing of it is in ${staging}, under old/. Mend the cause and scan again, which restores it, or delete that folder to give it up.`;
      throw new StatecraftError("RECOVERY_FAILED", message, hint, { cause });
    }
  }
  // The visible set is whole either way, and the next scan sweeps whatever stays.
  await removeFolder(staging).catch(() => {});
}
