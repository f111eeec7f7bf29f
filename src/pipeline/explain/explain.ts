// Adds the causes to a report, each with a picture of its place.
import fs from "node:fs/promises";
import path from "node:path";
import { PNG } from "pngjs";
import { cropFile } from "../../report/artifacts.js";
import { findCauses, type FoundCause } from "../../report/causes/causes.js";
import { lostCause } from "../../report/causes/lost.js";
import { findFixed } from "../../report/known/fixed.js";
import { ARTIFACTS_FOLDER } from "../../report/output-paths.js";
import { hasKnown, type FinishedScan } from "../../report/records.js";
import type { Cause } from "../../report/schema.js";
import type { Box } from "../../shared/boxes.js";
import { outputError } from "../../shared/errors.js";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../../shared/files.js";
import { groupBy } from "../../shared/group-by.js";
import { LIMITS } from "../../shared/limits.js";
import { drawCrop } from "./crop.js";

interface View {
  cause: Cause;
  /** As a report names them. Of a change, the baseline comes first. */
  pictures: string[];
  cssWidth: number;
  /** One in each. */
  boxes: Box[];
}

function viewOf({ cause, sightings: [{ record, bug }] }: FoundCause): View | [] {
  const { screenshotPath, viewport, visual } = record.execution;
  const { finding, change } = bug[0];
  const box = finding?.closeUp?.box ?? (finding ?? change)?.box;
  const picture = finding?.closeUp?.path ?? finding?.picture?.path ?? screenshotPath;
  if (!box || !picture) return [];
  const pictures = change && visual?.baselinePath ? [visual.baselinePath, picture] : [picture];
  const boxes = pictures.length > 1 ? [change?.baselineBox ?? box, box] : [box];
  return { cause, pictures, cssWidth: (finding?.picture ?? viewport).width, boxes };
}

/** A cause with no place, or past the limit, keeps its cell's whole picture. */
async function drawCrops(found: FoundCause[], folder: string, signal: AbortSignal | undefined): Promise<void> {
  const decode = async (picture: string): Promise<PNG> =>
    PNG.sync.read(await fs.readFile(path.join(folder, path.posix.relative(ARTIFACTS_FOLDER, picture))));
  const views = found.flatMap(viewOf).slice(0, LIMITS.crops);
  for (const alike of groupBy(views, ({ pictures }) => pictures.join()).values()) {
    signal?.throwIfAborted();
    // A picture that came with a stored scan may be anything.
    const pictures = await Promise.all(alike[0]?.pictures.map(decode) ?? []).catch(() => []);
    for (const { cause, boxes, cssWidth } of alike) {
      const crop = drawCrop(
        pictures.map((picture, index) => ({ picture, box: boxes[index] as Box })),
        cssWidth,
      );
      if (!crop) continue;
      const file = path.join(folder, cropFile(cause.id));
      await fs
        .mkdir(path.dirname(file), PRIVATE_FOLDER)
        .then(() => fs.writeFile(file, crop, PRIVATE_FILE))
        .catch((error: unknown) => Promise.reject(outputError(file, error)));
      cause.cropPath = `${ARTIFACTS_FOLDER}/${cropFile(cause.id)}`;
    }
  }
}

export function withCauses(scan: FinishedScan, found = findCauses(scan)): FinishedScan {
  const { executions, ...head } = scan.report;
  const fixed = hasKnown(scan.records) && findFixed(scan);
  const causes = [...lostCause(scan.records), ...found.map(({ cause }) => cause)];
  return { ...scan, report: { ...head, causes, ...(fixed && { fixed }), executions } };
}

export function explain(
  artifactsFolder: string,
  signal: AbortSignal | undefined,
): (scans: AsyncIterable<FinishedScan>) => AsyncGenerator<FinishedScan> {
  return async function* (scans) {
    for await (const scan of scans) {
      const found = findCauses(scan);
      await drawCrops(found, artifactsFolder, signal);
      yield withCauses(scan, found);
    }
  };
}
