import { fileURLToPath } from "node:url";
import { Eta } from "eta";
import { causeFacts, countCauses, LEVEL_MARKS, listCells, statusOf, type Fact } from "../../report/causes/describe.js";
import { LOST_LABEL } from "../../report/causes/lost.js";
import { cellName } from "../../report/cell-id.js";
import { commandHint, rerunCommand } from "../../report/commands.js";
import { gapNotes, listGaps, scopeNotes, VERDICT_MARKS, verdictOf } from "../../report/notes.js";
import { overviewOf } from "../../report/overview.js";
import type { FinishedScan } from "../../report/records.js";
import type { Cause, Decisions } from "../../report/schema.js";
import { nameSkipped, skippedStates, unrunCells } from "../../report/skipped.js";
import { groupBy } from "../../shared/group-by.js";

const TEMPLATES = fileURLToPath(new URL("../../../templates/ci", import.meta.url));
/** A GitHub comment holds 65,536 characters, and a job summary 1 MiB. The rest is room for a workflow's own words. */
const MARKDOWN_BYTES = 60_000;

/** XML has no way at all to write most control characters, or half a surrogate pair. */
function printable(value: unknown): string {
  return String(value).replace(/[^\P{Cc}\n\t]|[\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu, "\uFFFD");
}

function renderWith(special: RegExp, template: string, data: object): string {
  const escapeFunction = (value: unknown): string =>
    printable(value)
      // CI servers attach any file that a test's output names in this way.
      .replace(/\[(?=\[)/g, "[ ")
      .replace(special, (character) => `&#${character.charCodeAt(0)};`);
  return new Eta({ views: TEMPLATES, autoTrim: false, escapeFunction }).render(template, { ...data, cellName });
}

function listUnexplored({ unexplored = [] }: Decisions): string[] {
  return unexplored.map(({ routeId, name, reason }) => `${routeId}: ${name} : ${reason}`);
}

interface CauseText extends Cause {
  mark: string;
  facts: Fact[];
}

/** Each with all that it takes to find and fix it. */
function describeCauses(scan: FinishedScan, hasFolder = true): CauseText[] {
  return (scan.report.causes ?? []).map((cause) => ({
    ...cause,
    status: statusOf(cause, scan),
    mark: LEVEL_MARKS[cause.level],
    facts: [
      ...cause.symptoms.map(({ label, message }): Fact => [label, message]),
      ...causeFacts(cause),
      ...(hasFolder && cause.cropPath ? [["Picture", cause.cropPath] satisfies Fact] : []),
      ["Rerun", cause.rerun],
    ],
  }));
}

/** What was not covered is a suite of skipped tests, which is how a CI server shows it. */
export function renderJunit(scan: FinishedScan): string {
  const { report } = scan;
  const uncovered = [
    ...gapNotes(scan).map((note) => ({ name: note.split(":")[0], reason: note })),
    ...(report.skipped ?? []).map((entry) => ({ name: nameSkipped(entry), reason: entry.reason })),
  ];
  const notes = [
    ...scopeNotes(scan),
    ...(report.warnings ?? []),
    ...(report.leftOut ?? []).map(({ path, reason }) => `${path} : ${reason}`),
    ...listUnexplored(report),
  ];
  const causes = describeCauses(scan);
  const sightings = causes.flatMap((cause) => cause.cells.map((name) => ({ name, cause })));
  return renderWith(/[&<>"'\n\t]/g, "junit", {
    causes,
    listCells,
    sightings: groupBy(sightings, ({ name }) => name),
    report,
    uncovered,
    lost: causes.filter(({ level, symptoms }) => level === "fail" && symptoms[0]?.label === LOST_LABEL),
    notes,
    routes: groupBy(report.executions, (cell) => cell.routeId),
  });
}

export interface MarkdownOptions {
  /** The start of the heading, and a paragraph below it. Both are Markdown, so neither may hold a page's text. */
  title?: string;
  lead?: string;
  /** Whether the reader can get the scan's `.statecraft` folder. */
  hasFolder?: boolean;
}

/** A page's text goes only into <pre> blocks, and starts no line there, so neither Markdown nor a mention in it means anything. */
export function renderMarkdown(
  { report, records }: FinishedScan,
  { title = "Statecraft", lead, hasFolder = true }: MarkdownOptions = {},
): string {
  const causes = describeCauses({ report, records }, hasFolder);
  const verdict = verdictOf(report);
  const rerun = rerunCommand(records);
  const uncovered = {
    "States that do not apply": skippedStates(report).map((entry) => `${nameSkipped(entry)}: ${entry.reason}`),
    "Cells that their browser cannot run": unrunCells(report).map(({ cell, reason }) => `${cell}: ${reason}`),
    "Links left out": (report.leftOut ?? []).map(({ path, reason }) => `${path} : ${reason}`),
    "Left by exploring": listUnexplored(report),
  };
  const notes = scopeNotes({ report, records });
  const data = {
    title,
    lead,
    hasFolder,
    report,
    causes: causes.filter(({ status, folded }) => status !== "known" && !folded),
    overview: overviewOf(report),
    lists: {
      Slight: causes.filter(({ status, folded }) => status !== "known" && folded),
      Fixed: report.fixed ?? [],
      Known: causes.filter(({ status }) => status === "known"),
    },
    counts: countCauses({ report, records }),
    verdict,
    mark: VERDICT_MARKS[verdict.tone],
    notes,
    uncovered,
    gaps: listGaps({ report, records }),
    rerun,
    rerunHint: commandHint(rerun),
  };
  for (let shown = 64; ; shown >>= 1) {
    const text = renderWith(/[&<`|@*\n]|\](?=[([:])/g, "markdown", { ...data, shown });
    if (Buffer.byteLength(text) <= MARKDOWN_BYTES) return text.replace(/\n{3,}/g, "\n\n");
    // Very long ids or filters. The heading and the paragraph below it always fit.
    if (shown === 0) return `${text.split("\n\n", lead ? 2 : 1).join("\n\n")}\n\nThe HTML report has the rest.\n`;
  }
}
