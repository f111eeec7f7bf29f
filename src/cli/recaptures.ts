import type { Recaptures } from "../pipeline/plan/changed.js";
import { redactText } from "../report/redact.js";
import { groupBy } from "../shared/group-by.js";
import { plain } from "../shared/plain-text.js";
import { plural } from "../shared/plural.js";
import { colors, tell } from "./terminal.js";

const MAX_LINES = 12;
const MAX_NAMED = 4;

/** Up to a few cells by name, and more by their states. */
function nameCells(names: string[]): string {
  const states = [...new Set(names.map((name) => name.replace(/ .*/, "")))];
  const listed = names.length <= 2 ? names : states;
  return (
    listed.slice(0, MAX_NAMED).join(", ") +
    (listed.length > MAX_NAMED ? ` and ${listed.length - MAX_NAMED} more states` : "")
  );
}

export function printGroups(heading: string, entries: [cell: string, text: string][]): void {
  const groups = [...groupBy(entries, ([, text]) => text)];
  if (groups.length > 0) tell(`\n${heading}`);
  for (const [text, cells] of groups.slice(0, MAX_LINES)) {
    const names = colors.dim(`(${nameCells(cells.map(([name]) => name))})`);
    tell(`  ${plural(cells.length, "cell")}: ${plain(redactText(text))} ${names}`);
  }
  if (groups.length > MAX_LINES) tell(`  and ${plural(groups.length - MAX_LINES, "more reason")}`);
}

export function printRecaptures({ reasons, obstacles }: Recaptures): void {
  printGroups("Why cells were captured:", [...reasons]);
  printGroups(
    "What keeps cells from ever being carried. Mock it, or list it in `ignore`:",
    [...obstacles].flatMap(([name, texts]) => texts.map((text): [string, string] => [name, text])),
  );
}
