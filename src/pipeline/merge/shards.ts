// Decides whether stored scans are the whole set of shards of one matrix.
import path from "node:path";
import { readStoredScan } from "../../output/stored-scan.js";
import { cellName } from "../../report/cell-id.js";
import { OUTPUT_FOLDER } from "../../report/output-paths.js";
import type { Records, StoredScan } from "../../report/records.js";
import { shardOf, type Shard } from "../../report/shards.js";
import { unrunCells } from "../../report/skipped.js";
import { StatecraftError } from "../../shared/errors.js";
import { LIMITS } from "../../shared/limits.js";
import { entryAt } from "../../shared/real-paths.js";
import { resolveUserPath } from "../../shared/user-paths.js";

export interface StoredShard extends StoredScan, Shard {
  label: string;
  matrix: NonNullable<Records["matrix"]>;
}

const SAME_COMMAND = "Run every shard from the same commit, with the same config, filters and total.";
const KEEP_ROUTES =
  "Each shard discovers and probes for itself, and the app did not show them the same. Give it fixed data, or keep the routes with `statecraft init <url>` and declare the states.";

function refuse(message: string, hint = SAME_COMMAND): never {
  throw new StatecraftError("MERGE_REFUSED", message, hint);
}

function readShard(cwd: string, typed: string): StoredShard {
  const given = resolveUserPath(cwd, typed);
  const inner = path.join(given, OUTPUT_FOLDER);
  const scan = readStoredScan(!entryAt(path.join(given, "report")) && entryAt(inner) ? inner : given);
  const { shard } = scan.report;
  const { matrix } = scan.records;
  if (!shard || !matrix)
    refuse(`${typed} holds a scan that is not a shard.`, "Make shards with `statecraft scan --shard 1/2`.");
  const label = `shard ${shard.index}/${shard.total} (${typed})`;
  const unrun = new Set(unrunCells(scan.report).map(({ cell }) => cell));
  const due = matrix.flatMap(({ name }, position) =>
    shardOf(position, shard.total) === shard.index && !unrun.has(name) ? name : [],
  );
  const isWhole =
    shard.index >= 1 && shard.index <= shard.total && due.join() === scan.report.executions.map(cellName).join();
  if (!isWhole) refuse(`The cells of ${label} are not its part of the matrix.`, "Run that shard again.");
  return { ...scan, ...shard, matrix, label };
}

/** Each machine may serve the app on another port. */
function appOf({ report }: StoredShard): string {
  return report.project.baseURL.replace(/:\d+(?=\/|$)|\/$/g, "");
}

function findDisagreement(a: StoredShard, b: StoredShard): string | undefined {
  for (const [one, other] of [
    [a, b],
    [b, a],
  ] as const) {
    const known = new Set(other.matrix.map(({ name }) => name));
    const extra = one.matrix.find(({ name }) => !known.has(name));
    if (extra) return `only the matrix of ${one.label} has ${extra.name}`;
  }
  for (const [position, { name, path: route, digest }] of a.matrix.entries()) {
    const twin = b.matrix[position];
    if (twin?.name !== name) return `they have ${name} in different places`;
    if (twin.path !== route) return `${name} is ${route} in one and ${twin.path} in the other`;
    if (twin.digest !== digest) return `${name} has other mocks, checks, query, scenario, settings or baselines`;
  }
  return a.report.summary.configured === b.report.summary.configured
    ? undefined
    : "their configs have different numbers of cells";
}

/** In the order of their numbers. */
export function readShards(cwd: string, folders: string[]): [StoredShard, ...StoredShard[]] {
  if (folders.length > LIMITS.shards)
    refuse(`${folders.length} folders were given, and the limit is ${LIMITS.shards}.`);
  const [first, ...others] = folders.map((folder) => readShard(cwd, folder)).toSorted((a, b) => a.index - b.index);
  if (!first) refuse("No shard was given.");
  const seen = new Map([[first.index, first]]);
  for (const shard of others) {
    const pair = `Cannot merge ${first.label} with ${shard.label}`;
    if (shard.total !== first.total) refuse(`${pair}: their totals differ.`);
    const twin = seen.get(shard.index);
    if (twin) refuse(`A shard is repeated: ${twin.label} and ${shard.label}.`, "Give each shard once.");
    seen.set(shard.index, shard);
    if (appOf(shard) !== appOf(first))
      refuse(`${pair}: one scanned ${first.report.project.baseURL} and the other ${shard.report.project.baseURL}`);
    const disagreement = findDisagreement(first, shard);
    if (disagreement)
      refuse(`${pair}: ${disagreement}.`, first.report.skipped ? `${SAME_COMMAND} ${KEEP_ROUTES}` : SAME_COMMAND);
  }
  const missing = Array.from({ length: first.total }, (_, index) => index + 1).filter((index) => !seen.has(index));
  if (missing.length > 0)
    refuse(
      `Missing: shard ${missing.map((index) => `${index}/${first.total}`).join(", ")}.`,
      "Give the folder of every shard, also of those that failed.",
    );
  return [first, ...others];
}
