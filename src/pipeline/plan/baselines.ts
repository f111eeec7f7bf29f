// Which stored baselines belong to which cells.
import path from "node:path";
import { partsOf, renamedPicture } from "../../baselines/layout.js";
import { findLost, findRenamed } from "../../baselines/lost.js";
import { filesOf, type Baselines } from "../../baselines/store.js";
import type { Cell } from "../../protocol/cell.js";
import { artifactFile } from "../../report/artifacts.js";
import type { CellId } from "../../report/cell-id.js";
import { describeFilters, type ScanFilters } from "../../report/filters.js";
import { withRenamedRoutes } from "../../report/known/entries.js";
import { unvisitedRoutes } from "../../report/notes.js";
import type { Decisions } from "../../report/schema.js";
import { groupBy } from "../../shared/group-by.js";
import type { Project } from "../input/prepare.js";

interface Discovered extends Project {
  decisions: Decisions;
  warnings: string[];
}

/** Follows the routes that have a new id, and lists the baselines that are left with no cell. */
export function withStoredCells(project: Discovered, filters: ScanFilters | undefined): Discovered {
  const { config, baselines, origin, decisions, lastScan } = project;
  const name = origin.configFile && !origin.isDiscovered ? path.basename(origin.configFile) : "";
  const owner = { config: name, start: origin.start };
  const renamed = findRenamed(config, owner, baselines, origin.known);
  // With filters, only a part is probed. A config that is no file cannot be told from another.
  const isWhole = (lastScan !== undefined || !describeFilters(filters)) && (name !== "" || origin.isDiscovered);
  const search = { renamed, explored: Object.keys(origin.explored ?? {}), isCutShort: unvisitedRoutes(decisions) > 0 };
  const lost = baselines && isWhole ? findLost(config, owner, baselines, search) : [];
  const notes = Object.entries(renamed).map(
    ([old, id]) =>
      `The route "${id}" has the path that "${old}" had, and so is compared with what was approved for that.`,
  );
  return {
    ...project,
    warnings: [...project.warnings, ...notes],
    origin: {
      ...origin,
      ...(notes.length > 0 && { renamed, known: origin.known && withRenamedRoutes(origin.known, renamed) }),
      ...(lost.length > 0 && { lost }),
    },
  };
}

export function baselineFinder(
  baselines: Baselines | undefined,
  renamed?: Record<string, string>,
): (cell: CellId) => Cell["baselines"] {
  // One in a platform's folder comes before one of version 1.
  const files = (baselines ? filesOf(baselines) : []).toSorted(
    (a, b) => b.split("/").length - a.split("/").length || (a < b ? -1 : 1),
  );
  if (!baselines || files.length === 0) return () => undefined;
  const byPicture = groupBy(files, (file) => renamedPicture(file, renamed));
  return (cell) =>
    (byPicture.get(artifactFile(cell)) ?? []).map((file) => {
      const entry = baselines.manifest.get(file);
      return {
        file: path.join(baselines.folder, file),
        platform: partsOf(file).platform ?? entry?.platform,
        madeOn: entry?.browser ? { platform: entry.platform, browser: entry.browser } : undefined,
        hasOldMasks: entry?.path === undefined,
      };
    });
}
