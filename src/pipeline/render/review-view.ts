// What the HTML needs to let a reviewer decide.
import { isNewPicture } from "../../report/approval.js";
import { artifactsOf } from "../../report/artifacts.js";
import { cellsOf, type FinishedScan } from "../../report/records.js";
import type { Cause } from "../../report/schema.js";
import { groupBy } from "../../shared/group-by.js";
import { plural } from "../../shared/plural.js";

/** How the report reaches its reader. With nothing set, it is a file in the scan's folder. */
export interface Medium {
  /** The files that it does not have, as the report names them. */
  lacks?: Set<string> | undefined;
  /** What `approve --from` takes. */
  from?: string | undefined;
  /** Present if a server stores the decisions. */
  served?: { edition: number; pictures: string };
}

export function countNewPictures(scan: FinishedScan): number {
  return cellsOf(scan).filter((record) => isNewPicture(record, scan.records)).length;
}

const KIND_NAMES: Partial<Record<string, string>> = { baseline: "baseline", diff: "diff", trace: "trace" };

export function describeLeftOut({ report }: FinishedScan, lacks: Medium["lacks"]): string | undefined {
  const missing = report.executions.flatMap((cell) => {
    const picture = cell.status === "passed" && cell.findings.length === 0 ? "passing picture" : "problem picture";
    return artifactsOf(cell).flatMap(({ kind, path }) => (lacks?.has(path) ? (KIND_NAMES[kind] ?? picture) : []));
  });
  if (missing.length === 0) return undefined;
  const counts = [...groupBy(missing, (name) => name)].map(([name, { length }]) => plural(length, name));
  return `Left out of this single file: ${counts.join(", ")}. The scan's .statecraft folder has them.`;
}

export function describeOtherPlaces({ symptoms: [root] }: Cause): { lead: string; lines: string[] } | undefined {
  const [first = "", ...lines] = root?.label === "VISUAL_CHANGE" ? root.message.split("\n") : [];
  const [, count] = /\(and (\d+) more like it\)$/.exec(first) ?? [];
  if (lines.length > 0) return { lead: "It also covers:", lines };
  return count ? { lead: `It also covers ${plural(Number(count), "more place")} like it.`, lines } : undefined;
}
