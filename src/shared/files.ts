import fs from "node:fs/promises";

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
