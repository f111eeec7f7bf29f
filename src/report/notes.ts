import type { Report } from "./schema.js";

/** What every output must say, so that a part is never taken for the whole, nor an old picture for a new one. */
export function scopeNotes({ summary, executions, shard }: Report): string[] {
  const carried = executions.filter((cell) => cell.capturedAt).length;
  const unapproved = executions.filter((cell) => cell.visual?.status === "new").length;
  return [
    (shard !== undefined || summary.executions < summary.configured) &&
      `${shard ? `Shard ${shard.index}/${shard.total}` : "Filtered"}: ${summary.executions} of ${summary.configured} cells. Coverage counts only these.`,
    carried > 0 &&
      `Carried over from an earlier scan, and not captured again: ${carried} of ${summary.executions} cells.`,
    unapproved > 0 && `With no baseline yet: ${unapproved} of ${summary.executions} cells.`,
  ].filter((note) => note !== false);
}
