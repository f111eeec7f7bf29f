import fs from "node:fs/promises";
import path from "node:path";
import { findConfig } from "../config/find-config.js";
import { Staging } from "../output/staging.js";
import { readLastScan, storedFile } from "../output/stored-scan.js";
import { artifactPath } from "../report/artifacts.js";
import { describeMismatch } from "../report/environment.js";
import { OUTPUT_FOLDER } from "../report/output-paths.js";
import type { CellRecord, StoredScan } from "../report/records.js";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { choose, type Choice, type Wishes } from "./choice.js";
import { KNOWN_FILE, readKnown, writeKnown } from "./known.js";
import { storedPicture } from "./layout.js";
import { MANIFEST, manifestText, type ManifestEntry } from "./manifest.js";
import { Pictures, type Outcome } from "./pictures.js";
import { findOrphans, type Pruning } from "./prune.js";
import { changeBaselines, filesOf, withBaselinesLocked } from "./store.js";

export interface ApproveOptions extends Wishes {
  cwd: string;
  /** Defaults to the one that the last scan used. */
  config: string | undefined;
  prune: boolean;
  signal: AbortSignal;
  /** Called before anything is stored. */
  announce?: (choice: Choice) => void;
}

export interface Approval extends Pruning, Choice {
  folder: string;
  knownFile: string;
  counts: Record<Outcome, number>;
}

/** An unchanged picture keeps its line as far as that is still true, since a rewritten line can conflict in git. */
function entryFor(before: ManifestEntry | undefined, now: ManifestEntry, isUnchanged: boolean): ManifestEntry {
  // A config takes over what was approved from a URL.
  const keepsOwner = before?.config !== "" || now.config === "";
  const isSameCell = before?.path === now.path && before?.isExplored === now.isExplored;
  return before && isUnchanged && keepsOwner && isSameCell && !describeMismatch(before, now) ? before : now;
}

function describeCell(
  { execution, traits }: CellRecord,
  { records }: StoredScan,
  owner: string,
): ManifestEntry | undefined {
  const { explored = {} } = records;
  const { routeId, stateId, routePath } = execution;
  const isExplored = Object.hasOwn(explored, routeId) && explored[routeId]?.states.some(({ id }) => id === stateId);
  const start = owner ? undefined : records.start;
  return (
    traits.environment && {
      ...traits.environment,
      config: owner,
      start,
      path: routePath,
      isExplored: isExplored || undefined,
    }
  );
}

async function approveLastScan(options: ApproveOptions): Promise<Approval> {
  const { cwd, config, prune, signal } = options;
  const scan = readLastScan(cwd);
  const named = config ?? scan.records.configFile;
  const configFile = named && findConfig(cwd, named);
  const configFolder = configFile ? path.dirname(configFile) : cwd;
  const owner = configFile && !scan.records.isDiscovered ? path.basename(configFile) : "";
  const choice = choose(scan, readKnown(configFolder), options);
  if (prune && !owner && !scan.records.lost) {
    const message = "--prune compares with a config's routes, and the last scan did not use any.";
    throw new StatecraftError(
      "USAGE",
      message,
      "Keep the routes with `statecraft init <url>`, and scan with that config.",
    );
  }
  options.announce?.(choice);
  const { pictures: approved, known } = choice;
  const counts = { new: 0, changed: 0, unchanged: 0 };
  const result = { ...choice, counts, knownFile: path.join(configFolder, KNOWN_FILE) };
  const nothingPruned: Pruning = { pruned: [], spared: [], disowned: [] };
  if (approved.length === 0 && !known && !prune) return { ...result, folder: configFolder, ...nothingPruned };

  return withBaselinesLocked(configFolder, async (baselines) => {
    const { folder, manifest } = baselines;
    const pruning = prune ? await findOrphans(baselines, owner ? configFile : undefined, scan) : nothingPruned;
    const platform =
      scan.cells.find(({ traits }) => traits.environment)?.traits.environment?.platform ?? process.platform;
    const change = async (copy: string): Promise<void> => {
      const pictures = new Pictures(copy, manifest);
      for (const [file, config] of pruning.disowned)
        manifest.set(file, { platform, browser: "", ...manifest.get(file), config });
      const kept = filesOf(baselines).filter((file) => !pruning.pruned.includes(file));
      for (const file of pruning.pruned) await pictures.remove(file);
      for (const file of kept) await pictures.migrate(file, platform, scan.records.renamed);
      for (const record of approved) {
        signal.throwIfAborted();
        const { execution, traits } = record;
        const file = storedPicture(traits.environment?.platform ?? platform, execution);
        const picture = await fs.readFile(storedFile(scan.folder, artifactPath(execution)));
        const outcome = await pictures.store(file, picture, traits.texts);
        counts[outcome]++;
        const entry = describeCell(record, scan, owner);
        if (entry) manifest.set(file, entryFor(manifest.get(file), entry, outcome === "unchanged"));
      }
      const manifestFile = path.join(copy, MANIFEST);
      const previous = entryAt(manifestFile) && new TextDecoder().decode(await fs.readFile(manifestFile));
      await fs.writeFile(manifestFile, manifestText(manifest, previous), { flush: true });
      signal.throwIfAborted();
    };
    if (approved.length + pruning.pruned.length + pruning.disowned.length > 0)
      await changeBaselines(configFolder, change);
    if (known) await writeKnown(configFolder, known);
    return { ...result, folder, ...pruning };
  });
}

/** Stores the last scan's pictures as baselines and its findings as known, while no scan can replace or read them. */
export async function approve(options: ApproveOptions): Promise<Approval> {
  // Says that there is no report, before the lock would make a folder for one.
  if (!entryAt(path.join(options.cwd, OUTPUT_FOLDER))) readLastScan(options.cwd);
  const staging = await Staging.open(options.cwd);
  return approveLastScan(options).finally(() => staging.close());
}
