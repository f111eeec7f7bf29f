// The baselines folder. It changes only as a whole, by two renames, and is put back if they break off.
// Scans and approvals may run from different working directories, so it has a lock of its own.
import fs from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { acquireLock, type Lock } from "../output/lock.js";
import { outputError, StatecraftError } from "../shared/errors.js";
import { flushFolder, removeFolder, renameWithRetries } from "../shared/files.js";
import { entryAt, findUnsafePart } from "../shared/real-paths.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { isStoredPicture } from "./layout.js";
import { readManifest, type Manifest } from "./manifest.js";

export const BASELINES_FOLDER = "statecraft/baselines";
const LOCK_PATIENCE_MS = 60_000;

export interface Baselines {
  folder: string;
  /** Relative to the folder. */
  pictures: string[];
  manifest: Manifest;
}

/** Also those that only the manifest has. */
export function filesOf({ pictures, manifest }: Baselines): string[] {
  return [...new Set([...pictures, ...manifest.keys()])];
}

function beside(folder: string, role: "old" | "new"): string {
  return path.join(path.dirname(folder), `.baselines-${role}`);
}

async function recover(folder: string): Promise<void> {
  if (!entryAt(folder) && entryAt(beside(folder, "old"))) await renameWithRetries(beside(folder, "old"), folder);
  for (const role of ["new", "old"] as const) await removeFolder(beside(folder, role));
}

export function assertRealPath(root: string, relative: string, kind: "file" | "folder"): void {
  const problem = findUnsafePart(root, relative, kind);
  if (problem)
    throw new StatecraftError(
      "OUTPUT_UNSAFE",
      problem,
      "Baselines and recordings are kept only as real files in real folders. Remove or move it.",
    );
}

async function waitForLock(parent: string): Promise<Lock> {
  for (const giveUpAt = performance.now() + LOCK_PATIENCE_MS; ; await sleep(100)) {
    try {
      return await acquireLock(parent);
    } catch (error) {
      const isTaken = error instanceof StatecraftError && error.code === "SCAN_LOCKED";
      if (!isTaken || performance.now() > giveUpAt) throw outputError(parent, error);
    }
  }
}

/** Runs `work` while nothing else changes the baselines, and after undoing what a killed approval left. */
export async function withBaselinesLocked<T>(
  configFolder: string,
  work: (current: Baselines) => Promise<T>,
): Promise<T> {
  const folder = path.join(configFolder, BASELINES_FOLDER);
  const parent = path.dirname(folder);
  assertRealPath(configFolder, BASELINES_FOLDER, "folder");
  await fs.mkdir(parent, { recursive: true }).catch((error: unknown) => Promise.reject(outputError(parent, error)));
  const lock = await waitForLock(parent);
  try {
    await Promise.all([recover(folder), ...lock.abandoned.map(removeFolder)]).catch((error: unknown) =>
      Promise.reject(outputError(folder, error)),
    );
    return await work(await readBaselines(configFolder));
  } finally {
    await removeFolder(lock.folder).catch(() => {});
    lock.release();
  }
}

async function readBaselines(configFolder: string): Promise<Baselines> {
  const folder = path.join(configFolder, BASELINES_FOLDER);
  if (!entryAt(folder)) return { folder, pictures: [], manifest: new Map() };
  assertRealPath(configFolder, BASELINES_FOLDER, "folder");
  const files = (await fs.readdir(folder, { recursive: true })).map(withForwardSlashes);
  return { folder, pictures: files.filter(isStoredPicture), manifest: readManifest(folder) };
}

/** Takes the lock only if an approval is under way or broke off, so that a read-only checkout can be scanned. */
export async function openBaselines(configFolder: string): Promise<Baselines> {
  const folder = path.join(configFolder, BASELINES_FOLDER);
  const parent = path.dirname(folder);
  const before = await fs.stat(parent).catch(() => undefined);
  if (!before?.isDirectory()) return { folder, pictures: [], manifest: new Map() };
  const [reading] = await Promise.allSettled([readBaselines(configFolder)]);
  const isBusy = (await fs.readdir(parent)).some((name) => /^\.(lock|baselines)-/.test(name));
  if (isBusy || (await fs.stat(parent)).mtimeMs !== before.mtimeMs)
    return withBaselinesLocked(configFolder, async (current) => current);
  if (reading.status === "rejected") throw reading.reason;
  return reading.value;
}

/** Lets `change` work on a copy, which then takes the folder's place. Call it under the lock. */
export async function changeBaselines(configFolder: string, change: (copy: string) => Promise<void>): Promise<void> {
  const folder = path.join(configFolder, BASELINES_FOLDER);
  const copy = beside(folder, "new");
  assertRealPath(configFolder, BASELINES_FOLDER, "folder");
  try {
    await fs.mkdir(copy, { recursive: true });
    if (entryAt(folder))
      await fs.cp(folder, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    await change(copy);
    if (entryAt(folder)) await renameWithRetries(folder, beside(folder, "old"));
    await renameWithRetries(copy, folder);
    await flushFolder(path.dirname(folder));
  } catch (error) {
    throw outputError(folder, error);
  } finally {
    // If this fails too, the next scan or approval tries again.
    await recover(folder).catch(() => {});
  }
}
