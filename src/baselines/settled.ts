// Which causes of a scan the project has accepted since.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { storedFile } from "../output/stored-scan.js";
import { changesAccepted } from "../report/accepted-changes.js";
import { isNewPicture, NEW_PICTURES } from "../report/approval.js";
import { causesOfPictures, findCauses, type PictureCause } from "../report/causes/causes.js";
import { cellName } from "../report/cell-id.js";
import { withRenamedRoutes } from "../report/known/entries.js";
import type { CellRecord, StoredScan } from "../report/records.js";
import { entryAt } from "../shared/real-paths.js";
import { baselineFileOf } from "./keep-pictures.js";
import { readAccepted, readKnown } from "./lists.js";
import { readManifest, type Manifest } from "./manifest.js";
import { ChangedPicture } from "./partial/changed-picture.js";
import { BASELINES_FOLDER } from "./store.js";

function changesStored(scan: StoredScan, record: CellRecord, folder: string, manifest: Manifest): number[] | "whole" {
  const { screenshotPath, visual } = record.execution;
  const name = baselineFileOf(scan, record);
  const file = path.join(folder, name);
  if (!screenshotPath || scan.lacks?.has(screenshotPath) || !entryAt(file)?.isFile()) return [];
  const stored = readFileSync(file);
  if (stored.equals(readFileSync(storedFile(scan.folder, screenshotPath)))) return "whole";
  const hasParts = (visual?.changes?.length ?? 0) > 1 && !scan.lacks?.has(visual?.baselinePath ?? "");
  return hasParts ? new ChangedPicture(scan.folder, record).changesIn(stored, manifest.get(name)?.partOf) : [];
}

export function findSettled(scan: StoredScan, configFolder: string): Set<string> {
  const known = withRenamedRoutes(readKnown(configFolder) ?? {}, scan.records.renamed);
  const accepted = scan.records.against ? readAccepted(configFolder) : undefined;
  const folder = path.join(configFolder, BASELINES_FOLDER);
  const manifest: Manifest = accepted || !existsSync(folder) ? new Map<string, never>() : readManifest(folder);
  const found = findCauses({ ...scan, records: { ...scan.records, known } });
  const ofPictures = causesOfPictures(found);
  const changesIn = ({ execution }: CellRecord): PictureCause[] => ofPictures.get(cellName(execution)) ?? [];
  const seen = new Map<string, number[] | "whole">();
  function isStored(record: CellRecord, id: string): boolean {
    const name = record.execution.screenshotPath ?? "";
    const stored =
      seen.get(name) ?? (accepted ? changesAccepted(record, accepted) : changesStored(scan, record, folder, manifest));
    seen.set(name, stored);
    const own = changesIn(record).filter((change) => change.id === id);
    return stored === "whole" || (own.length > 0 && own.every(({ index }) => stored.includes(index)));
  }
  const settled = found.filter(({ cause, sightings }) =>
    changesIn(sightings[0].record).some(({ id }) => id === cause.id)
      ? sightings.every(({ record }) => isStored(record, cause.id))
      : cause.status === "known",
  );
  const fresh = scan.cells.filter((record) => isNewPicture(record, scan.records));
  const hasNewPictures = fresh.some((record) => !isStored(record, NEW_PICTURES));
  return new Set([...settled.map(({ cause }) => cause.id), ...(hasNewPictures ? [] : [NEW_PICTURES])]);
}
