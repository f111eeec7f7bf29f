import { causeFacts, LEVEL_MARKS, listCells, statusOf, type Fact } from "../report/causes/describe.js";
import { LOST_LABEL } from "../report/causes/lost.js";
import { causeCommand } from "../report/commands.js";
import type { FinishedScan } from "../report/records.js";
import type { Cause } from "../report/schema.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { colors, indent, tell } from "./terminal.js";

const MAX_MESSAGE_LINES = 14;
const MAX_NAMED_CELLS = { fail: 12, warn: 3, note: 3 };
const MAX_CAUSES = 25;
const MAX_KNOWN = 10;
const COLORS = { fail: colors.red, warn: colors.yellow, note: colors.dim };

function printCause(cause: Cause, scan: FinishedScan, typedURL: string | undefined): void {
  const { id, level, cropPath, symptoms } = cause;
  const color = COLORS[level];
  const tags = [statusOf(cause, scan), id].filter(Boolean).join(", ");
  tell(
    `\n${color(LEVEL_MARKS[level])} ${colors.bold(listCells(cause, MAX_NAMED_CELLS[level]))} ${colors.dim(`(${tags})`)}`,
  );
  for (const { label, message } of symptoms)
    tell(indent(`${color(label)} ${plain(message).trim().split("\n").slice(0, MAX_MESSAGE_LINES).join("\n")}`, 4));
  if (level === "note") return;
  const hasSource = cause.source?.line !== undefined;
  const facts: Fact[] = [
    ...causeFacts(cause).filter(([name]) => name !== "HTML" && !(name === "Element" && hasSource)),
    ...(cropPath ? [["Picture", cropPath] satisfies Fact] : []),
    ...(scan.report.shard || symptoms[0]?.label === LOST_LABEL
      ? []
      : [["Rerun", causeCommand(scan.records, id, typedURL)] satisfies Fact]),
  ];
  for (const [name, value] of facts) tell(`    ${colors.dim(`${name}:`)} ${plain(value.replace(/\s+/g, " "))}`);
}

/** A known or a slight cause gets one line, so that the others stay on the screen. */
export function printCauses(scan: FinishedScan, typedURL?: string): void {
  const { causes = [], fixed = [] } = scan.report;
  const fresh = causes.filter(({ status, folded }) => status !== "known" && !folded);
  for (const cause of fresh.slice(0, MAX_CAUSES)) printCause(cause, scan, typedURL);
  if (fresh.length > MAX_CAUSES) tell(`\nThe report has ${plural(fresh.length - MAX_CAUSES, "more cause")}.`);
  for (const [name, list] of Object.entries({
    Slight: causes.filter(({ status, folded }) => status !== "known" && folded),
    Known: causes.filter(({ status }) => status === "known"),
    Fixed: fixed,
  })) {
    if (list.length > 0) tell(`\n${name}:`);
    for (const { id, title } of list.slice(0, MAX_KNOWN)) tell(`  ${colors.dim(id)} ${plain(title)}`);
    if (list.length > MAX_KNOWN) tell(`  and ${list.length - MAX_KNOWN} more, in the report`);
  }
}
