// The same pipeline as a scan's, with the shards' records in place of a capture.
import { pipeline } from "node:stream/promises";
import { Staging } from "../output/staging.js";
import type { CiFiles } from "../report/rendered.js";
import { skippedStates, unrunCells } from "../report/skipped.js";
import { explain } from "./explain/explain.js";
import type { ScanOptions } from "./input/options.js";
import { readShards } from "./merge/shards.js";
import { normalize, type ExpectedCells, type ScanFacts } from "./normalize/normalize.js";
import { resolveCiFiles } from "./publish/ci-files.js";
import { publish, type Published } from "./publish/publish.js";
import { render } from "./render/render.js";

export async function runMerge(
  cwd: string,
  folders: string[],
  { signal, onExecution, ...files }: Pick<ScanOptions, "signal" | "onExecution"> & CiFiles,
): Promise<Published> {
  const shards = readShards(cwd, folders);
  const [{ report, records, matrix }] = shards;
  const unrun = new Map(shards.flatMap((shard) => unrunCells(shard.report)).map((entry) => [entry.cell, entry]));
  const skipped = [...skippedStates(report), ...matrix.flatMap(({ name }) => unrun.get(name) ?? [])];
  const { requests, leftOut, unexplored } = report;
  const addresses = new Set(shards.map((shard) => shard.report.project.baseURL));
  const warnings = new Set(shards.flatMap((shard) => shard.records.warnings));
  if (addresses.size > 1) warnings.add(`The shards scanned different addresses: ${[...addresses].join(" , ")}`);
  const staging = await Staging.open(cwd);
  try {
    const ciFiles = await resolveCiFiles(cwd, files);
    for (const { folder, cells } of shards) await staging.adopt(folder, cells, signal);
    const scan: ScanFacts = {
      baseURL: report.project.baseURL,
      origin: {
        args: records.args,
        configFile: records.configFile,
        isDiscovered: records.isDiscovered,
        filters: records.filters,
        explored: records.explored,
        against: records.against,
        isReplay: records.isReplay,
        known: records.known,
        start: records.start,
        renamed: records.renamed,
        lost: records.lost,
      },
      decisions: {
        ...((report.skipped ?? unrun.size > 0) && { skipped }),
        ...(requests && { requests }),
        ...(leftOut && { leftOut }),
        ...(unexplored && { unexplored }),
      },
      wallMs: () => Math.max(...shards.map((shard) => shard.report.summary.wallMs)),
      warnings: () => [...warnings],
    };
    const expected: ExpectedCells = {
      configured: report.summary.configured,
      names: matrix.flatMap(({ name }) => (unrun.has(name) ? [] : name)),
      carried: shards.flatMap(({ cells }) => cells),
    };
    return await pipeline(
      [],
      normalize(scan, expected, { onExecution, signal }),
      explain(staging.artifactsFolder, signal),
      render(ciFiles, staging.artifactsFolder),
      publish(staging, signal),
    );
  } finally {
    await staging.close();
  }
}
