import path from "node:path";
import { Staging } from "../output/staging.js";
import { readLastScan } from "../output/stored-scan.js";
import { OUTPUT_FOLDER } from "../report/output-paths.js";
import type { StoredScan } from "../report/records.js";
import { StatecraftError } from "../shared/errors.js";
import { entryAt } from "../shared/real-paths.js";
import { choose, type Choice, type Wishes } from "./choice.js";
import { findDestination, type Destination } from "./destination.js";
import type { Journal } from "./journal.js";
import { keepChanges } from "./keep-changes.js";
import { keepPictures, nothingKept, type Kept } from "./keep-pictures.js";
import { ACCEPTED_FILE, KNOWN_FILE, readKnown, writeList } from "./lists.js";
import { findOrphans, type Pruning } from "./prune.js";
import { withBaselinesLocked } from "./store.js";

export interface ApproveOptions extends Wishes, Destination {
  signal?: AbortSignal;
  /** Called before anything is stored. */
  announce?: (choice: Choice) => void;
  journal?: Journal;
}

export interface Approval extends Pruning, Choice, Kept {
  /** The folder of the baselines, or the file of accepted changes. */
  keptIn: string;
  knownFile: string;
}

/** Stores a scan's pictures as baselines, and its findings as known. */
export async function approve(scan: StoredScan, options: ApproveOptions): Promise<Approval> {
  const { signal, journal } = options;
  const { configFile, configFolder } = findDestination(scan, options);
  const { isDiscovered, lost, against } = scan.records;
  const owner = configFile && !isDiscovered ? path.basename(configFile) : "";
  const choice = choose(scan, readKnown(configFolder), options);
  const { pictures, known, prune } = choice;
  if (prune && !owner && !lost) {
    const message = "--prune compares with a config's routes, and the last scan did not use any.";
    const hint = "Keep the routes with `statecraft init <url>`, and scan with that config.";
    throw new StatecraftError("USAGE", message, hint);
  }
  options.announce?.(choice);
  const knownFile = path.join(configFolder, KNOWN_FILE);
  const nothingPruned: Pruning = { pruned: [], spared: [], disowned: [] };
  if (pictures.length === 0 && !known && !prune)
    return { ...choice, ...nothingPruned, ...nothingKept(), knownFile, keptIn: configFolder };

  return withBaselinesLocked(configFolder, async (baselines) => {
    const pruning = prune ? await findOrphans(baselines, owner ? configFile : undefined, scan) : nothingPruned;
    const keeping = { scan, configFolder, owner, journal, signal };
    const kept = await (against ? keepChanges(pictures, keeping) : keepPictures(baselines, pictures, pruning, keeping));
    if (known) {
      await journal?.note(knownFile);
      await writeList(configFolder, KNOWN_FILE, known);
    }
    await journal?.close(configFolder);
    const keptIn = against ? path.join(configFolder, ACCEPTED_FILE) : baselines.folder;
    return { ...choice, ...pruning, ...kept, knownFile, keptIn };
  });
}

/** Runs `work` while no scan can replace the last one. */
export async function withLastScanLocked<T>(cwd: string, work: (scan: StoredScan) => Promise<T>): Promise<T> {
  // Says that there is no report, before the lock would make a folder for one.
  if (!entryAt(path.join(cwd, OUTPUT_FOLDER))) readLastScan(cwd);
  const staging = await Staging.open(cwd);
  try {
    return await work(readLastScan(cwd));
  } finally {
    await staging.close();
  }
}
