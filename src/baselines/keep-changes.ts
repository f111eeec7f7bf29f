// Stores the chosen visual changes of a scan with `--against`, which has no baselines of its own.
import path from "node:path";
import { acceptedKey, changesAccepted } from "../report/accepted-changes.js";
import { artifactFile } from "../report/artifacts.js";
import { digestPixels } from "../shared/pictures.js";
import type { ChosenPicture } from "./choice.js";
import { nothingKept, type Keeping, type Kept } from "./keep-pictures.js";
import { ACCEPTED_FILE, readAccepted, writeList } from "./lists.js";
import { ChangedPicture } from "./partial/changed-picture.js";

/** Call it under the baselines' lock. It also drops the entries of these cells that no longer fit the other side. */
export async function keepChanges(chosen: ChosenPicture[], { scan, configFolder, journal }: Keeping): Promise<Kept> {
  const kept = nothingKept();
  const before = readAccepted(configFolder);
  const compared = scan.cells.filter(({ execution }) => (execution.visual?.status ?? "new") !== "new");
  const scanned = new Set(compared.map(({ execution }) => artifactFile(execution)));
  const current = new Set(compared.map(acceptedKey));
  const next = Object.fromEntries(
    Object.entries(before).filter(([key]) => current.has(key) || !scanned.has(key.split(" ")[0] ?? "")),
  );
  for (const each of chosen) {
    const { record } = each;
    const { digests, changes: all = [] } = record.traits;
    const [key, earlier] = [acceptedKey(record), changesAccepted(record, before)];
    if (key === undefined || !digests || earlier === "whole") continue;
    const accepted = [...new Set([...(each.changes ?? all.keys()), ...earlier])];
    const isWhole = accepted.length === all.length;
    const blend = isWhole ? undefined : new ChangedPicture(scan.folder, record).blend(accepted);
    if (!isWhole && !blend) {
      kept.tangled.push(each);
      continue;
    }
    const titles = all.flatMap((change, index) =>
      accepted.includes(index) ? [[change.key, change.title] as const] : [],
    );
    const passes = blend ? digestPixels(blend.picture) : digests.picture;
    next[key] = { seen: digests.picture, changes: Object.fromEntries(titles), passes };
    kept.counts[isWhole ? "changed" : "partly"]++;
  }
  if (kept.counts.changed + kept.counts.partly === 0) return kept;
  await journal?.note(path.join(configFolder, ACCEPTED_FILE));
  await writeList(configFolder, ACCEPTED_FILE, next);
  return kept;
}
