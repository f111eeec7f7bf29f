import { overviewOf } from "../report/overview.js";
import type { Report } from "../report/schema.js";
import { colors, tell } from "./terminal.js";

const MAX_ROUTE_WIDTH = 28;
const MAX_STATE_WIDTH = 12;
const COLORS = { "✕": colors.red, "!": colors.yellow, "✓": colors.green, "–": colors.dim, "": String };

function shorten(id: string, width: number): string {
  return id.length > width ? `${id.slice(0, width - 1)}…` : id;
}

export function printOverview(report: Report): void {
  const overview = overviewOf(report);
  if (!overview) return;
  const width = Math.min(MAX_ROUTE_WIDTH, Math.max(...overview.rows.map(({ route }) => route.length)));
  const titles = overview.states.map((state) => shorten(state, MAX_STATE_WIDTH));
  tell(`\n${" ".repeat(width)}  ${colors.dim(titles.join("  "))}`);
  for (const { route, outcomes } of overview.rows) {
    const marks = outcomes.map(
      (mark, index) => COLORS[mark](mark) + " ".repeat((titles[index]?.length ?? 1) - mark.length),
    );
    tell(`${shorten(route, width).padEnd(width)}  ${marks.join("  ")}`.trimEnd());
  }
  tell(colors.dim(overview.legend));
}
