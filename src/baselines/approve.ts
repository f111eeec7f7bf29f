import fs from "node:fs/promises";
import path from "node:path";
import { findConfig } from "../config/find-config.js";
import { Staging } from "../output/staging.js";
import { readLastScan, storedFile } from "../output/stored-scan.js";
import { isApprovable } from "../report/approval.js";
import { artifactFile, artifactPath } from "../report/artifacts.js";
import { describeMismatch } from "../report/environment.js";
import { allowsCell, assertKnownIds, type ScanFilters } from "../report/filters.js";
import { OUTPUT_FOLDER } from "../report/output-paths.js";
import type { CellRecord, StoredScan } from "../report/records.js";
import type { Execution } from "../report/schema.js";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { manifestText } from "./manifest-text.js";
import { MANIFEST, type ManifestEntry } from "./manifest.js";
import { findOrphans, type Pruning } from "./prune.js";
import { assertRealPath, changeBaselines, withBaselinesLocked } from "./store.js";

export interface ApproveOptions {
  cwd: string;
  /** Defaults to the one that the last scan used. */
  config: string | undefined;
  filters: ScanFilters;
  prune: boolean;
  signal: AbortSignal;
}

export interface Approval extends Pruning {
  folder: string;
  counts: Record<"new" | "changed" | "unchanged", number>;
  skipped: Execution[];
}

function chooseCells({ cells, report: { executions } }: StoredScan, filters: ScanFilters): CellRecord[] {
  assertKnownIds(filters, {
    routes: executions.map((cell) => cell.routeId),
    states: executions.map((cell) => cell.stateId),
    viewports: executions.map((cell) => cell.viewportId),
    themes: executions.map((cell) => cell.theme),
  });
  const chosen = cells.filter(({ execution }) => allowsCell(filters, execution));
  if (chosen.length > 0) return chosen;
  throw new StatecraftError(
    "NO_CELLS",
    "The last scan has no cell that matches the filters.",
    "Scan those cells first.",
  );
}

async function removePicture(folder: string, file: string): Promise<void> {
  assertRealPath(folder, file, "file");
  await fs.rm(path.join(folder, file), { force: true });
  // Each fails unless it is empty.
  for (const parent of ["..", "../.."]) await fs.rmdir(path.join(folder, file, parent)).catch(() => {});
}

async function storePicture(folder: string, file: string, picture: Buffer): Promise<keyof Approval["counts"]> {
  assertRealPath(folder, file, "file");
  const target = path.join(folder, file);
  const before = entryAt(target) && (await fs.readFile(target));
  if (before?.equals(picture)) return "unchanged";
  await fs.mkdir(path.dirname(target), { recursive: true });
  await fs.writeFile(target, picture, { flush: true });
  return before ? "changed" : "new";
}

/** An unchanged picture keeps its line as far as that is still true, since a rewritten line can conflict in git. */
function entryFor(before: ManifestEntry | undefined, now: ManifestEntry, isUnchanged: boolean): ManifestEntry {
  // A config takes over what was approved from a URL.
  const keepsOwner = before?.config !== "" || now.config === "";
  return before && isUnchanged && keepsOwner && !describeMismatch(before, now) ? before : now;
}

async function approveLastScan({ cwd, config, filters, prune, signal }: ApproveOptions): Promise<Approval> {
  const scan = readLastScan(cwd);
  const named = config ?? scan.records.configFile;
  const configFile = named && findConfig(cwd, named);
  const configFolder = configFile ? path.dirname(configFile) : cwd;
  const owner = configFile && !scan.records.isDiscovered ? path.basename(configFile) : "";
  const chosen = chooseCells(scan, filters);
  if (prune && !owner) {
    const message = "--prune compares with a config's routes, and the last scan did not use any.";
    throw new StatecraftError(
      "USAGE",
      message,
      "Keep the routes with `statecraft init <url>`, and scan with that config.",
    );
  }
  const approved = chosen.filter(({ execution }) => isApprovable(execution));
  const skipped = chosen.map(({ execution }) => execution).filter((execution) => !isApprovable(execution));
  const counts = { new: 0, changed: 0, unchanged: 0 };
  const nothingPruned: Pruning = { pruned: [], spared: [] };
  if (approved.length === 0 && !prune) return { folder: configFolder, counts, skipped, ...nothingPruned };

  return withBaselinesLocked(configFolder, async (baselines) => {
    const { folder, manifest } = baselines;
    const explored = scan.records.args.includes("--explore")
      ? scan.report.executions.map((cell) => artifactFile(cell))
      : [];
    const { pruned, spared } = prune && configFile ? await findOrphans(baselines, configFile, explored) : nothingPruned;
    if (approved.length + pruned.length === 0) return { folder, counts, skipped, pruned, spared };
    await changeBaselines(configFolder, async (copy) => {
      for (const { execution, traits } of approved) {
        signal.throwIfAborted();
        const file = artifactFile(execution);
        const outcome = await storePicture(
          copy,
          file,
          await fs.readFile(storedFile(scan.folder, artifactPath(execution))),
        );
        counts[outcome]++;
        if (traits.environment)
          manifest.set(
            file,
            entryFor(manifest.get(file), { ...traits.environment, config: owner }, outcome === "unchanged"),
          );
      }
      for (const file of pruned) {
        await removePicture(copy, file);
        manifest.delete(file);
      }
      const manifestFile = path.join(copy, MANIFEST);
      const previous = entryAt(manifestFile) && new TextDecoder().decode(await fs.readFile(manifestFile));
      await fs.writeFile(manifestFile, manifestText(manifest, previous), { flush: true });
      signal.throwIfAborted();
    });
    return { folder, counts, skipped, pruned, spared };
  });
}

/** Stores the last scan's pictures as baselines, while no scan can replace or read them. */
export async function approve(options: ApproveOptions): Promise<Approval> {
  // Says that there is no report, before the lock would make a folder for one.
  if (!entryAt(path.join(options.cwd, OUTPUT_FOLDER))) readLastScan(options.cwd);
  const staging = await Staging.open(options.cwd);
  return approveLastScan(options).finally(() => staging.close());
}
