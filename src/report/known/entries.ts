// The findings that a team has accepted, as `known.json` and a scan's records hold them.
import * as v from "valibot";
import { groupBy } from "../../shared/group-by.js";
import { cluesSchema, type Measures } from "./marks.js";

/** The route of an entry of version 1 that did not list all its cells. */
export const ANY_ROUTE = "*";

/** It has no lists, so that a formatter has no line to break or join. */
const entrySchema = v.object({
  check: v.string(),
  title: v.string(),
  route: v.string(),
  path: v.optional(v.string()),
  /** Where it was measured. */
  platform: v.optional(v.string()),
  /** Absent from an entry of version 1, until it is next approved. */
  clues: v.optional(cluesSchema),
  /** From a cell of the route, such as "error mobile dark", to its measures there, such as "x=8 y=40 size=12". */
  cells: v.record(v.string(), v.string()),
  /** The states, viewports and themes that were checked, such as "success error / mobile / light dark". */
  scanned: v.optional(v.string()),
  /** The ids of the assertions that fail because of it, with spaces between them. */
  assertions: v.optional(v.string()),
});

export type Entry = v.InferOutput<typeof entrySchema>;
export type Known = Record<string, Entry>;

const version1Schema = v.object({
  check: v.string(),
  title: v.string(),
  cells: v.array(v.string()),
  isSwept: v.optional(v.boolean()),
  assertions: v.optional(v.array(v.string())),
});

export function writeMeasures(measures: Measures): string {
  return Object.entries(measures)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${Math.round(value)}`))
    .join(" ");
}

export function readMeasures(text: string): Measures {
  return Object.fromEntries(Array.from(text.matchAll(/(\w+)=(-?\d+)/g), ([, name, value]) => [name, Number(value)]));
}

/** A key starts with the id that the cause had when it was accepted. */
export function causeIdOf(key: string): string {
  return key.split("-")[0] ?? key;
}

/** One entry for each route. Its title gave the size in its first cell, which holds in every theme. */
function fromVersion1(id: string, old: v.InferOutput<typeof version1Schema>): [string, Entry][] {
  const { check, title, cells, isSwept, assertions } = old;
  const size = isSwept ? undefined : /(\d+) px/.exec(title.replace(/".*"/, ""))?.[1];
  const measuresIn = (name: string): string =>
    writeMeasures({
      size: size && name.replace(/\S+$/, "") === cells[0]?.replace(/\S+$/, "") ? Number(size) : undefined,
      span: isSwept ? 9999 : undefined,
    });
  const byRoute = groupBy(cells, (name) => (name.includes("/") ? name.slice(0, name.indexOf("/")) : ANY_ROUTE));
  return Array.from(byRoute, ([route, names]) => [
    `${id}-${route}`,
    {
      check,
      title,
      route,
      cells: Object.fromEntries(names.map((name) => [name.slice(name.indexOf("/") + 1), measuresIn(name)])),
      ...(assertions && { assertions: assertions.join(" ") }),
    },
  ]);
}

/** It takes the entries of either version. */
export const knownSchema = v.pipe(
  v.record(
    v.pipe(v.string(), v.regex(/^[\da-f]+(-|$)/, "expected the id of a cause.")),
    v.lazy((input) => (Array.isArray((input as Partial<Entry> | null)?.cells) ? version1Schema : entrySchema)),
  ),
  v.transform((entries): Known =>
    Object.fromEntries(
      Object.entries(entries).flatMap(([key, entry]) => ("route" in entry ? [[key, entry]] : fromVersion1(key, entry))),
    ),
  ),
);

/** `renamed` leads from the id that a route had to the one that it has. */
export function withRenamedRoutes(known: Known, renamed: Record<string, string> = {}): Known {
  const idOf = (route: string): string => (Object.hasOwn(renamed, route) ? (renamed[route] ?? route) : route);
  return Object.fromEntries(Object.entries(known).map(([key, entry]) => [key, { ...entry, route: idOf(entry.route) }]));
}
