import path from "node:path";
import type { Baselines } from "../../baselines/store.js";
import { countCells } from "../../config/schema/config.js";
import type { Cell } from "../../protocol/cell.js";
import { artifactFile } from "../../report/artifacts.js";
import { cellName, type CellId } from "../../report/cell-id.js";
import type { ScanFilters } from "../../report/filters.js";
import type { StoredScan } from "../../report/records.js";
import type { Decisions } from "../../report/schema.js";
import type { Shard } from "../../report/shards.js";
import { planState, type PlanInput } from "../input/resolve-state.js";
import { visitsOf } from "../input/visits.js";
import { applyFilters } from "./filter.js";
import { selectFailed, type Selection } from "./select.js";
import { selectShard } from "./shard.js";

export interface Plan extends Selection {
  /** The number of cells before the filters, and the number to capture. */
  configured: number;
  total: number;
  cells(): Generator<Cell>;
  usesAuth: boolean;
}

interface Plannable extends PlanInput {
  decisions?: Decisions;
  lastScan?: StoredScan;
  shard?: Shard;
  baselines?: Baselines;
}

function baselineFor(cell: CellId, baselines: Baselines | undefined): Cell["baseline"] {
  if (!baselines || baselines.pictures.length + baselines.manifest.size === 0) return undefined;
  return { file: path.join(baselines.folder, artifactFile(cell)), madeOn: baselines.manifest.get(artifactFile(cell)) };
}

export function plan(project: Plannable, filters: ScanFilters = {}): Plan {
  const { lastScan, shard, baselines } = project;
  const filtered = applyFilters(project.config, filters, project.decisions?.skipped ?? []);
  const config = lastScan ? project.config : filtered;
  const states = config.routes.flatMap((route) => route.states.map((state) => planState(project, route, state)));
  function* matrix(): Generator<Cell> {
    for (const state of states) {
      for (const visit of visitsOf(state, config))
        yield { ...visit, index: 0, baseline: baselineFor(visit, baselines) };
    }
  }
  let selection: Selection;
  if (lastScan) selection = selectFailed(matrix(), lastScan, filters);
  else if (shard) selection = selectShard(matrix(), shard, config);
  else selection = { names: Array.from(matrix(), cellName), carried: [] };
  const wanted = new Set(selection.names);
  for (const { execution } of selection.carried) wanted.delete(cellName(execution));
  return {
    ...selection,
    configured: countCells(project.config),
    total: wanted.size,
    usesAuth: states.some((state) => state.usesAuth),
    *cells() {
      let index = 0;
      for (const cell of matrix()) if (wanted.has(cellName(cell))) yield { ...cell, index: index++ };
    },
  };
}
