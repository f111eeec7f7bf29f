import fs from "node:fs/promises";
import path from "node:path";
import { findConfig } from "../config/find-config.js";
import { Staging } from "../output/staging.js";
import { readLastScan, storedFile } from "../output/stored-scan.js";
import { artifactFile, artifactPath } from "../report/artifacts.js";
import { describeMismatch } from "../report/environment.js";
import { OUTPUT_FOLDER } from "../report/output-paths.js";
import { textsFileOf, unpackTexts } from "../report/picture-texts.js";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { choose, type Choice, type Wishes } from "./choice.js";
import { KNOWN_FILE, readKnown, writeKnown } from "./known.js";
import { MANIFEST, manifestText, type ManifestEntry } from "./manifest.js";
import { findOrphans, type Pruning } from "./prune.js";
import { assertRealPath, changeBaselines, withBaselinesLocked } from "./store.js";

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
  counts: Record<"new" | "changed" | "unchanged", number>;
}

async function removePicture(folder: string, file: string): Promise<void> {
  assertRealPath(folder, file, "file");
  for (const each of [file, textsFileOf(file)]) await fs.rm(path.join(folder, each), { force: true });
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

/** Those of an unchanged picture stay as they are, and those of an older one must not. */
async function storeTexts(
  folder: string,
  picture: string,
  packed: string | undefined,
  isUnchanged: boolean,
): Promise<void> {
  const file = path.join(folder, textsFileOf(picture));
  if (isUnchanged && entryAt(file)) return;
  await fs.rm(file, { force: true });
  if (packed !== undefined) await fs.writeFile(file, unpackTexts(packed), { flag: "wx" });
}

/** An unchanged picture keeps its line as far as that is still true, since a rewritten line can conflict in git. */
function entryFor(before: ManifestEntry | undefined, now: ManifestEntry, isUnchanged: boolean): ManifestEntry {
  // A config takes over what was approved from a URL.
  const keepsOwner = before?.config !== "" || now.config === "";
  return before && isUnchanged && keepsOwner && !describeMismatch(before, now) ? before : now;
}

async function storeFindings(configFolder: string, { accepted, fixed }: Choice): Promise<void> {
  if (accepted.length + fixed.length === 0) return;
  const known = readKnown(configFolder) ?? {};
  for (const { id } of fixed) delete known[id];
  for (const { cause, entry } of accepted) known[cause.id] = entry;
  await writeKnown(configFolder, known);
}

async function approveLastScan(options: ApproveOptions): Promise<Approval> {
  const { cwd, config, prune, signal } = options;
  const scan = readLastScan(cwd);
  const named = config ?? scan.records.configFile;
  const configFile = named && findConfig(cwd, named);
  const configFolder = configFile ? path.dirname(configFile) : cwd;
  const owner = configFile && !scan.records.isDiscovered ? path.basename(configFile) : "";
  const choice = choose(scan, readKnown(configFolder), options);
  if (prune && !owner) {
    const message = "--prune compares with a config's routes, and the last scan did not use any.";
    throw new StatecraftError(
      "USAGE",
      message,
      "Keep the routes with `statecraft init <url>`, and scan with that config.",
    );
  }
  options.announce?.(choice);
  const { pictures: approved, accepted, fixed } = choice;
  const counts = { new: 0, changed: 0, unchanged: 0 };
  const result = { ...choice, counts, knownFile: path.join(configFolder, KNOWN_FILE) };
  const nothingPruned: Pruning = { pruned: [], spared: [] };
  if (approved.length + accepted.length + fixed.length === 0 && !prune)
    return { ...result, folder: configFolder, ...nothingPruned };

  return withBaselinesLocked(configFolder, async (baselines) => {
    const { folder, manifest } = baselines;
    const { pruned, spared } = prune && configFile ? await findOrphans(baselines, configFile, scan) : nothingPruned;
    const change = async (copy: string): Promise<void> => {
      for (const { execution, traits } of approved) {
        signal.throwIfAborted();
        const file = artifactFile(execution);
        const outcome = await storePicture(
          copy,
          file,
          await fs.readFile(storedFile(scan.folder, artifactPath(execution))),
        );
        counts[outcome]++;
        await storeTexts(copy, file, traits.texts, outcome === "unchanged");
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
    };
    if (approved.length + pruned.length > 0) await changeBaselines(configFolder, change);
    await storeFindings(configFolder, choice);
    return { ...result, folder, pruned, spared };
  });
}

/** Stores the last scan's pictures as baselines and its findings as known, while no scan can replace or read them. */
export async function approve(options: ApproveOptions): Promise<Approval> {
  // Says that there is no report, before the lock would make a folder for one.
  if (!entryAt(path.join(options.cwd, OUTPUT_FOLDER))) readLastScan(options.cwd);
  const staging = await Staging.open(options.cwd);
  return approveLastScan(options).finally(() => staging.close());
}
