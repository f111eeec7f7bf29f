// Pure: a small table of routes by states, which shows at a glance what each route handles.
import { plural } from "../shared/plural.js";
import { groupBy } from "../shared/group-by.js";
import { cellName } from "./cell-id.js";
import type { Report } from "./schema.js";

/** The worst first. */
export const OUTCOMES = { "✕": "failed", "!": "has findings", "✓": "passed", "–": "does not apply" } as const;

type Outcome = keyof typeof OUTCOMES;

const MAX_STATES = 7;
const MAX_ROUTES = 20;
const OTHER_STATES = "(others)";

export interface Overview {
  states: string[];
  /** A route that has no such state gets an empty text. */
  rows: { route: string; outcomes: (Outcome | "")[] }[];
  /** What the marks mean, and how many routes have no row. */
  legend: string;
}

const MARKS = Object.keys(OUTCOMES) as Outcome[];

function worstOf(entries: { outcome: Outcome }[]): Outcome | "" {
  return MARKS.find((mark) => entries.some(({ outcome }) => outcome === mark)) ?? "";
}

/** Gives nothing for a single state, of which the verdict says all. */
export function overviewOf({ executions, skipped = [], causes = [] }: Report): Overview | undefined {
  const marked = new Set(causes.flatMap(({ level, folded, cells }) => (level === "note" || folded ? [] : cells)));
  const entries = [
    ...executions.map((cell) => {
      const outcome: Outcome = cell.status === "failed" ? "✕" : marked.has(cellName(cell)) ? "!" : "✓";
      return { routeId: cell.routeId, stateId: cell.stateId, outcome };
    }),
    ...skipped.map(({ routeId, stateId }) => ({ routeId, stateId, outcome: "–" as const })),
  ];
  const routes = [...groupBy(entries, ({ routeId }) => routeId)];
  const byState = [...groupBy(entries, ({ stateId }) => stateId)];
  if (routes.length <= 1 && byState.length <= 1) return undefined;

  const routesWith = ([, same]: (typeof byState)[number]): number => new Set(same.map(({ routeId }) => routeId)).size;
  const common = byState.toSorted((a, b) => routesWith(b) - routesWith(a));
  const kept = new Set(common.slice(0, common.length > MAX_STATES ? MAX_STATES - 1 : MAX_STATES).map(([id]) => id));
  const columnOf = (stateId: string): string => (kept.has(stateId) ? stateId : OTHER_STATES);
  const states = [
    ...byState.flatMap(([id]) => (kept.has(id) ? id : [])),
    ...(kept.size < byState.length ? [OTHER_STATES] : []),
  ];

  const rankOf = ([, same]: (typeof routes)[number]): number => MARKS.indexOf(worstOf(same) || "–");
  const listed = new Set(routes.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_ROUTES));
  const rows = routes
    .filter((route) => listed.has(route))
    .map(([route, same]) => ({
      route,
      outcomes: states.map((state) => worstOf(same.filter(({ stateId }) => columnOf(stateId) === state))),
    }));
  const used = MARKS.filter((mark) => rows.some(({ outcomes }) => outcomes.includes(mark)));
  const more =
    routes.length > rows.length ? `. The report has ${plural(routes.length - rows.length, "more route")}` : "";
  return { states, rows, legend: used.map((mark) => `${mark} ${OUTCOMES[mark]}`).join(", ") + more };
}
