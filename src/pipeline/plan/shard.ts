import { createHash } from "node:crypto";
import type { Config } from "../../config/schema/config.js";
import { describeMock } from "../../config/schema/mocks.js";
import type { Cell } from "../../protocol/cell.js";
import { cellName } from "../../report/cell-id.js";
import type { Records } from "../../report/records.js";
import { redactURL } from "../../report/redact.js";
import { shardOf, type Shard } from "../../report/shards.js";
import { placeOf } from "../../shared/urls.js";
import type { Selection } from "./select.js";

/** Leaves out what may differ between machines for good reason: ports, folders, tokens and dates in bodies. */
function digestOf(cell: Cell, { failOn }: Config): string {
  const { ready, status, checks, exempt, viewport, themeSetup, fullPage, mask, visual, usesAuth } = cell;
  const mocks = cell.mocks
    .filter(({ live }) => live?.change !== "none")
    .map((mock) => [
      describeMock(mock).replace(/\w+:\/\/[^/]*/, ""),
      mock.status,
      mock.pending,
      mock.abort,
      mock.live?.change,
    ]);
  const own = [cell.scenario?.source, cell.endsAt && placeOf(cell.endsAt), cell.baseline !== undefined];
  const settings = [
    own,
    mocks,
    ready,
    status,
    checks,
    exempt,
    viewport,
    themeSetup,
    fullPage,
    mask,
    visual,
    usesAuth,
    failOn,
  ];
  return createHash("sha256").update(JSON.stringify(settings)).digest("base64").slice(0, 12);
}

export function selectShard(cells: Iterable<Cell>, shard: Shard, config: Config): Selection {
  const matrix: Records["matrix"] = Array.from(cells, (cell) => ({
    name: cellName(cell),
    path: redactURL(cell.routePath),
    digest: digestOf(cell, config),
  }));
  const names = matrix.filter((_, position) => shardOf(position, shard.total) === shard.index).map(({ name }) => name);
  return { names, carried: [], matrix };
}
