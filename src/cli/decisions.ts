import type { Decisions } from "../report/schema.js";
import { nameSkipped, skippedStates, unrunCells } from "../report/skipped.js";
import { groupBy } from "../shared/group-by.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { colors, tell } from "./terminal.js";

const MAX_NAMED = 6;
const MAX_REASONS = 25;

function printGrouped<T extends { reason: string }>(title: string, entries: T[], nameOf: (entry: T) => string): void {
  if (entries.length > 0) tell(`\n${colors.bold(title)}`);
  const groups = [...groupBy(entries, (entry) => entry.reason)];
  for (const [reason, group] of groups.slice(0, MAX_REASONS)) {
    const more = group.length > MAX_NAMED ? ` and ${group.length - MAX_NAMED} more` : "";
    tell(`  ${plain(group.slice(0, MAX_NAMED).map(nameOf).join(", "))}${more}\n    ${colors.dim(plain(reason))}`);
  }
  if (groups.length > MAX_REASONS) tell(`  and more, for ${plural(groups.length - MAX_REASONS, "other reason")}`);
}

/** Says what discovery and probing decided. */
export function printDecisions({ requests = [], skipped, leftOut = [], unexplored = [] }: Decisions): void {
  for (const [routeId, ofRoute] of groupBy(requests, (request) => request.routeId)) {
    tell(`\n${colors.bold(`Requests of ${routeId}`)}`);
    for (const { treatedAs, method, url, operation = "", reason } of ofRoute) {
      tell(`  ${treatedAs}  ${plain(`${method} ${url} ${operation}`.trim())} ${colors.dim(`(${reason})`)}`);
    }
  }
  printGrouped("States that do not apply", skippedStates({ skipped }), nameSkipped);
  printGrouped("Cells that their browser cannot run", unrunCells({ skipped }), nameSkipped);
  printGrouped(
    leftOut.some(({ path }) => /^\/|:\/\//.test(path)) ? "Links left out" : "Left out",
    leftOut,
    ({ path }) => path,
  );
  printGrouped("Left by exploring", unexplored, ({ routeId, name }) => `${routeId}: ${name}`);
}
