// The baselines folder. It changes only as a whole, by two renames, and is put back if they break off.
import fs from "node:fs/promises";
import path from "node:path";
import { OWN_ARTIFACT } from "../report/artifacts.js";
import { outputError, StatecraftError } from "../shared/errors.js";
import { flushFolder, removeFolder } from "../shared/files.js";
import { entryAt, findUnsafePart } from "../shared/real-paths.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { readManifest, type Manifest } from "./manifest.js";

const FOLDER = "statecraft/baselines";

export interface Baselines {
  folder: string;
  /** Relative to the folder. */
  pictures: string[];
  manifest: Manifest;
}

function beside(folder: string, role: "old" | "new"): string {
  return path.join(path.dirname(folder), `.baselines-${role}`);
}

async function recover(folder: string): Promise<void> {
  if (!entryAt(folder) && entryAt(beside(folder, "old"))) await fs.rename(beside(folder, "old"), folder);
  for (const role of ["new", "old"] as const) await removeFolder(beside(folder, role));
}

export function assertRealPath(root: string, relative: string, kind: "file" | "folder"): void {
  const problem = findUnsafePart(root, relative, kind);
  if (problem)
    throw new StatecraftError(
      "OUTPUT_UNSAFE",
      problem,
      "Baselines are kept only as real files in real folders. Remove or move it.",
    );
}

/** Call it under the scan's lock. */
export async function openBaselines(configFolder: string): Promise<Baselines> {
  const folder = path.join(configFolder, FOLDER);
  const none: Baselines = { folder, pictures: [], manifest: new Map() };
  if (!(await fs.stat(path.dirname(folder)).catch(() => undefined))?.isDirectory()) return none;
  await recover(folder).catch((error: unknown) => Promise.reject(outputError(folder, error)));
  if (!entryAt(folder)) return none;
  assertRealPath(configFolder, FOLDER, "folder");
  const files = (await fs.readdir(folder, { recursive: true })).map(withForwardSlashes);
  return { folder, pictures: files.filter((file) => OWN_ARTIFACT.test(file)), manifest: readManifest(folder) };
}

/** Lets `change` work on a copy, which then takes the folder's place. */
export async function changeBaselines(configFolder: string, change: (copy: string) => Promise<void>): Promise<void> {
  const folder = path.join(configFolder, FOLDER);
  const copy = beside(folder, "new");
  assertRealPath(configFolder, FOLDER, "folder");
  try {
    await fs.mkdir(copy, { recursive: true });
    if (entryAt(folder))
      await fs.cp(folder, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    await change(copy);
    if (entryAt(folder)) await fs.rename(folder, beside(folder, "old"));
    await fs.rename(copy, folder);
    await flushFolder(path.dirname(folder));
  } catch (error) {
    throw outputError(folder, error);
  } finally {
    // If this fails too, the next scan or approval tries again.
    await recover(folder).catch(() => {});
  }
}
