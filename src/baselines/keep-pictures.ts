// Stores the chosen pictures as baselines.
import fs from "node:fs/promises";
import path from "node:path";
import { storedFile } from "../output/stored-scan.js";
import { artifactPath } from "../report/artifacts.js";
import { describeMismatch } from "../report/environment.js";
import type { CellRecord, StoredScan } from "../report/records.js";
import { StatecraftError } from "../shared/errors.js";
import { encodePicture } from "../shared/pictures.js";
import { entryAt } from "../shared/real-paths.js";
import type { ChosenPicture } from "./choice.js";
import type { Journal } from "./journal.js";
import { isStoredPicture, storedPicture } from "./layout.js";
import { MANIFEST, manifestText, type Manifest, type ManifestEntry } from "./manifest.js";
import { ChangedPicture } from "./partial/changed-picture.js";
import { Pictures, type Outcome } from "./pictures.js";
import type { Pruning } from "./prune.js";
import { changeBaselines, filesOf, type Baselines } from "./store.js";

export interface Keeping {
  scan: StoredScan;
  configFolder: string;
  /** The config's name, or "" for a scan of a URL. */
  owner: string;
  journal: Journal | undefined;
  signal: AbortSignal | undefined;
}

export interface Kept {
  counts: Record<Outcome | "partly", number>;
  /** Their chosen changes cannot be told from their others. */
  tangled: ChosenPicture[];
}

export function nothingKept(): Kept {
  return { counts: { new: 0, changed: 0, unchanged: 0, partly: 0 }, tangled: [] };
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
  { scan: { records }, owner }: Keeping,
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

function platformOf({ cells }: StoredScan): string {
  return cells.find(({ traits }) => traits.environment)?.traits.environment?.platform ?? process.platform;
}

/** Relative to the baselines' folder. The platform comes from the report, which may come from anywhere. */
export function baselineFileOf(scan: StoredScan, { execution, traits }: CellRecord): string {
  const file = storedPicture(traits.environment?.platform ?? platformOf(scan), execution);
  if (isStoredPicture(file) && file.split("/").length === 4) return file;
  throw new StatecraftError("REPORT_INVALID", "The report names no valid platform.", "Run that scan again.");
}

/** Gives nothing if the chosen changes cannot be stored alone. */
async function keepOne(
  pictures: Pictures,
  manifest: Manifest,
  { record, changes }: ChosenPicture,
  keeping: Keeping,
): Promise<keyof Kept["counts"] | undefined> {
  const { scan } = keeping;
  const file = baselineFileOf(scan, record);
  const [before, entry] = [manifest.get(file), describeCell(record, keeping)];
  const changed = changes && new ChangedPicture(scan.folder, record);
  const accepted = [
    ...new Set([...(changes ?? []), ...(changed?.changesIn(await pictures.read(file), before?.partOf) ?? [])]),
  ];
  if (changed && accepted.length < (record.traits.changes?.length ?? 0)) {
    const blend = changed.blend(accepted);
    if (!blend) return undefined;
    const png = encodePicture(blend.picture, 6);
    await pictures.store(file, png, blend.texts);
    // What is left of an old baseline is still as its entry describes it.
    const described = before ?? entry;
    if (described) manifest.set(file, { ...described, partOf: changed.describeBlend(png, accepted) });
    return "partly";
  }
  const picture = await fs.readFile(storedFile(scan.folder, artifactPath(record.execution)));
  const outcome = await pictures.store(file, picture, record.traits.texts);
  if (entry) manifest.set(file, entryFor(before, entry, outcome === "unchanged"));
  return outcome;
}

/** Call it under the baselines' lock. */
export async function keepPictures(
  baselines: Baselines,
  chosen: ChosenPicture[],
  pruning: Pruning,
  keeping: Keeping,
): Promise<Kept> {
  const { scan, configFolder, journal, signal } = keeping;
  const { folder, manifest } = baselines;
  const kept = nothingKept();
  if (chosen.length + pruning.pruned.length + pruning.disowned.length === 0) return kept;
  for (const { record } of chosen) baselineFileOf(scan, record);
  const platform = platformOf(scan);
  await changeBaselines(configFolder, async (copy) => {
    const pictures = new Pictures(copy, manifest, async (file) => journal?.note(path.join(folder, file)));
    for (const [file, config] of pruning.disowned)
      manifest.set(file, { platform, browser: "", ...manifest.get(file), config });
    const remaining = filesOf(baselines).filter((file) => !pruning.pruned.includes(file));
    for (const file of pruning.pruned) await pictures.remove(file);
    for (const file of remaining) await pictures.migrate(file, platform, scan.records.renamed);
    for (const each of chosen) {
      signal?.throwIfAborted();
      const outcome = await keepOne(pictures, manifest, each, keeping);
      if (outcome) kept.counts[outcome]++;
      else kept.tangled.push(each);
    }
    const manifestFile = path.join(copy, MANIFEST);
    const previous = entryAt(manifestFile) && new TextDecoder().decode(await fs.readFile(manifestFile));
    await pictures.write(MANIFEST, manifestText(manifest, previous));
    signal?.throwIfAborted();
  });
  return kept;
}
