import type { BaseCommit } from "../../base/git.js";
import type { Baselines } from "../../baselines/store.js";
import { countCells } from "../../config/matrix.js";
import type { Cell } from "../../protocol/cell.js";
import { cellName } from "../../report/cell-id.js";
import { allowsCell, type ScanFilters } from "../../report/filters.js";
import type { Origin, StoredScan } from "../../report/records.js";
import type { Decisions } from "../../report/schema.js";
import type { Shard } from "../../report/shards.js";
import { resolveAgainst } from "../input/against.js";
import type { PlanInput } from "../input/resolve-state.js";
import { cellVisitsOf } from "../input/visits.js";
import { baselineFinder } from "./baselines.js";
import { Definitions, type DefinedCell } from "./definitions.js";
import { applyFilters, withFamilies } from "./filter.js";
import { selectRerun, type Selection } from "./select.js";
import { selectShard } from "./shard.js";

export interface Plan extends Selection {
  /** The number of cells before the filters, and the number to capture. */
  configured: number;
  total: number;
  cells(): Generator<Cell>;
  /** Those that the cells to capture need. */
  logins: Set<Cell["auth"]>;
}

interface Plannable extends PlanInput {
  decisions?: Decisions;
  lastScan?: StoredScan;
  onlyFailed?: boolean;
  onlyCauses?: string[];
  shard?: Shard;
  baselines?: Baselines;
  origin?: Origin;
  against?: string | undefined;
  base?: BaseCommit | undefined;
}

export function plan(project: Plannable, chosen: ScanFilters = {}): Plan {
  const filters = withFamilies(project.config, chosen);
  const { lastScan, onlyFailed = false, onlyCauses, shard, baselines } = project;
  const filtered = applyFilters(project.config, filters, project.decisions?.skipped ?? []);
  const config = lastScan ? project.config : filtered;
  const against = resolveAgainst(project);
  const definitions = new Definitions(project);
  const baselinesOf = baselineFinder(baselines, project.origin?.renamed);
  function* matrix(): Generator<DefinedCell> {
    for (const route of config.routes)
      for (const state of route.states) {
        const visits = cellVisitsOf(project, route, state).filter((visit) => lastScan || allowsCell(filters, visit));
        // Once a state, in the first of its widest cells.
        const widest = visits.reduce((a, b) => (b.viewport.width > (a?.viewport.width ?? 0) ? b : a), visits[0]);
        for (const visit of visits)
          yield {
            ...visit,
            sweepsBetween: visit === widest ? visit.sweepsBetween : undefined,
            ...(against ? { against } : { baselines: baselinesOf(visit) }),
          };
      }
  }
  let selection: Selection;
  if (lastScan) selection = selectRerun(matrix(), { lastScan, filters, onlyFailed, onlyCauses }, definitions);
  else if (shard) selection = selectShard(matrix(), shard, definitions);
  else selection = { names: Array.from(matrix(), cellName), carried: [] };
  const wanted = new Set(selection.names);
  for (const { execution } of selection.carried) wanted.delete(cellName(execution));
  const logins = new Set<Cell["auth"]>();
  for (const cell of matrix()) if (wanted.has(cellName(cell))) logins.add(cell.auth);
  return {
    ...selection,
    configured: countCells(project.config),
    total: wanted.size,
    logins,
    *cells() {
      let index = 0;
      for (const cell of matrix())
        if (wanted.has(cellName(cell))) yield { ...cell, index: index++, digest: definitions.exact(cell) };
    },
  };
}
