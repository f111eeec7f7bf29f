import fs from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCodeOf } from "./errors.js";

const RENAME_WAITS_MS = [10, 40, 150, 300, 500, 1000, 1000, 2000];

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
/** Flushed, so that a rename never reaches the disk ahead of the content. */
export const PRIVATE_FILE = { flag: "wx", mode: 0o600, flush: true } as const;

export function removeFolder(folder: string): Promise<void> {
  // Windows briefly holds files that a virus scanner or a dying process has open.
  return fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Makes the renames in a folder survive a power loss. Windows and some mounts cannot, and need not. */
export async function flushFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await fs.open(folder);
  await handle.sync().catch(() => {});
  await handle.close();
}

/** On Windows a rename fails for as long as a virus scanner or an indexer has a file open. */
export async function renameWithRetries(from: string, to: string): Promise<void> {
  const passing = ["EPERM", "EBUSY", ...(process.platform === "win32" ? ["EACCES"] : [])];
  for (const wait of RENAME_WAITS_MS) {
    try {
      return await fs.rename(from, to);
    } catch (error) {
      if (!passing.includes(systemCodeOf(error) ?? "")) throw error;
      await sleep(wait);
    }
  }
  await fs.rename(from, to);
}
