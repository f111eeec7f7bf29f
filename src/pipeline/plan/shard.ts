import type { Selection } from "./select.js";
import { describeMock, forcesState } from "../../config/schema/mocks.js";
import { cellName } from "../../report/cell-id.js";
import type { Records } from "../../report/records.js";
import { redactURL } from "../../report/redact.js";
import { shardOf, type Shard } from "../../report/shards.js";
import { digest } from "../../shared/digest.js";
import { stableText } from "../../shared/stable-text.js";
import type { DefinedCell, Definitions } from "./definitions.js";

/** Each shard probes for itself, and they must also agree on what they found. */
function derivedOf({ mocks, probeFailure }: DefinedCell): unknown[] {
  const forced = mocks.filter((mock) => mock.isDerived && forcesState(mock));
  return [probeFailure !== undefined, forced.map((mock) => describeMock(mock).replace(/\w+:\/\/[^/]*/, ""))];
}

export function selectShard(cells: Iterable<DefinedCell>, shard: Shard, definitions: Definitions): Selection {
  const matrix: Records["matrix"] = Array.from(cells, (cell) => ({
    name: cellName(cell),
    path: redactURL(cell.routePath),
    digest: digest(stableText([definitions.portable(cell), derivedOf(cell)])),
  }));
  const names = matrix.filter((_, position) => shardOf(position, shard.total) === shard.index).map(({ name }) => name);
  return { names, carried: [], matrix };
}
