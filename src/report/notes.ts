import { LIMITS } from "../shared/limits.js";
import { plural } from "../shared/plural.js";
import { LOST_LABEL } from "./causes/lost.js";
import type { FinishedScan } from "./records.js";
import type { Decisions, Report } from "./schema.js";
import { skippedStates, unrunCells } from "./skipped.js";

const PAST_ROUTE_LIMIT = /^It is past the limit of \d+ routes/;

export function pastRouteLimit(maxRoutes: number): string {
  return `It is past the limit of ${maxRoutes} routes (--max-routes).`;
}

export function unvisitedRoutes({ leftOut = [] }: Decisions): number {
  return leftOut.filter(({ reason }) => PAST_ROUTE_LIMIT.test(reason)).length;
}

export function isOfStories({ executions }: Pick<Report, "executions">): boolean {
  return executions[0]?.storyFile !== undefined;
}

/** Those that a filter or a shard has left out. */
function countUnscanned(report: Report): number {
  return report.summary.configured - report.summary.executions - unrunCells(report).length;
}

/** What was there to be scanned, and was not. */
export function gapNotes({ report, records }: FinishedScan): string[] {
  const { summary, shard } = report;
  const unvisited = unvisitedRoutes(report);
  const part = shard ? `Shard ${shard.index}/${shard.total}` : "Filtered";
  return [
    (shard !== undefined || countUnscanned(report) > 0) &&
      `${part}: ${summary.executions} of ${summary.configured} cells${records.filters ? ` (${records.filters})` : ""}. Coverage counts only these.`,
    unvisited > 0 &&
      `Not visited: ${unvisited === LIMITS.leftOut ? "at least " : ""}${plural(unvisited, "route")} past --max-routes. Coverage counts only the others.`,
  ].filter((note) => note !== false);
}

/** What every output must say, so that a part is never taken for the whole, nor an old picture for a new one. */
export function scopeNotes(scan: FinishedScan): string[] {
  const { summary, executions, leftOut = [], unexplored = [] } = scan.report;
  const [skipped, unrun] = [skippedStates(scan.report), unrunCells(scan.report)];
  const { against } = scan.report.project;
  const carried = executions.filter((cell) => cell.capturedAt).length;
  const unapproved = executions.filter((cell) => cell.visual?.status === "new").length;
  const unfollowed = leftOut.length - unvisitedRoutes(scan.report);
  const notes = [
    skipped.length > 0 && `Skipped as not applying: ${plural(skipped.length, "state")}.`,
    unrun.length > 0 && `Skipped, since their browser cannot run them: ${plural(unrun.length, "cell")}.`,
    unfollowed > 0 &&
      (isOfStories(scan.report)
        ? `Docs pages, stories and composed Storybooks left out: ${unfollowed}.`
        : `Left out by discovery: ${plural(unfollowed, "link")}.`),
    unexplored.length > 0 && `Left by exploring: ${plural(unexplored.length, "control")}.`,
    carried > 0 &&
      `Carried over from an earlier scan, and not captured again: ${carried} of ${summary.executions} cells.`,
    scan.records.isReplay === true && "The data is replayed from the recording.",
    against !== undefined && `Compared with ${against}`,
    unapproved > 0 &&
      `${against ? "New, since the other side lacks them" : "With no baseline yet"}: ${unapproved} of ${summary.executions} cells.`,
  ];
  return [...gapNotes(scan), ...notes.filter((note) => note !== false)];
}

/** What was there and was not pictured, or was pictured and not compared. Such as "4 states skipped". */
export function listGaps({ report, records }: FinishedScan): string[] {
  const { executions, leftOut = [], unexplored = [] } = report;
  const unvisited = unvisitedRoutes(report);
  const uncompared = executions.filter(
    ({ visual, failures }) => visual?.status === "new" || failures.some(({ code }) => code === "OTHER_SIDE_FAILED"),
  );
  const counts: [number, string, string][] = [
    [countUnscanned(report), "cell", "not scanned"],
    [unrunCells(report).length, "cell", "skipped"],
    [unvisited, "route", "not visited"],
    [skippedStates(report).length, "state", "skipped"],
    [leftOut.length - unvisited, isOfStories(report) ? "page" : "link", "left out"],
    [unexplored.length, "control", "not tried"],
    [uncompared.length, "cell", "not compared"],
    [records.lost?.length ?? 0, "baseline", "with no cell"],
  ];
  return counts.flatMap(([count, thing, what]) => (count > 0 ? `${plural(count, thing)} ${what}` : []));
}

/** Shares would say 100% of a part, so they are given only for the whole. */
export function coverageLine(scan: FinishedScan): string {
  const { coverage, routes, states, passed, executions } = scan.report.summary;
  const gaps = listGaps(scan);
  const shares = Object.entries(coverage).map(([name, { percentage }]) => `${name} ${percentage}%`);
  if (gaps.length === 0) return `Coverage: ${shares.join(", ")}`;
  const scanned = `${passed} of ${plural(executions, "cell")} passed, in ${plural(states, "state")} of ${plural(routes, "route")}`;
  return `Coverage: ${scanned}. Not covered: ${gaps.join(", ")}.`;
}

export interface Verdict {
  /** "passed" only where nothing was found and nothing was left unscanned. */
  tone: "failed" | "warned" | "passed";
  /** Such as "56 cells passed". */
  headline: string;
  /** Such as "3 with findings". */
  caveats: string[];
}

export function verdictOf(report: Report): Verdict {
  const { summary, executions, shard, leftOut, causes = [] } = report;
  const passed = executions.filter(({ status }) => status === "passed");
  const warned = passed.filter(({ findings }) => findings.length > 0).length;
  const flaky = passed.filter((cell) => cell.flaky).length;
  const [unscanned, unrun] = [countUnscanned(report), unrunCells(report).length];
  const unvisited = unvisitedRoutes({ leftOut });
  const lost = causes.find(({ symptoms }) => symptoms[0]?.label === LOST_LABEL);
  const uncompared = passed.filter(({ visual }) => visual?.status === "new").length;
  const caveats = [
    warned > 0 && `${warned}${summary.failed > 0 ? " more" : ""} with findings`,
    flaky > 0 && `${flaky} flaky`,
    unscanned > 0 && `${unscanned} not scanned${shard ? " in this shard" : ""}`,
    unrun > 0 && `${unrun} skipped`,
    unvisited > 0 && `${plural(unvisited, "route")} not visited`,
    uncompared > 0 && `${uncompared} not compared`,
    lost !== undefined && `the baselines of ${plural(lost.cells.length, "state")} have no cell`,
  ].filter((caveat) => caveat !== false);
  const cells = plural(summary.executions, "cell");
  if (summary.failed > 0) return { tone: "failed", headline: `${summary.failed} of ${cells} failed`, caveats };
  if (lost?.level === "fail") return { tone: "failed", headline: `${cells} passed`, caveats };
  return { tone: caveats.length > 0 ? "warned" : "passed", headline: `${cells} passed`, caveats };
}

export const VERDICT_MARKS = { failed: "✕", warned: "!", passed: "✓" } as const;
