// Pure: joins the causes that have one root, across states, routes and checks.
import { checkOf } from "../../../workers/checks/registry.js";
import { boxesOverlap, grown } from "../../shared/boxes.js";
import { groupBy } from "../../shared/group-by.js";
import { cellName } from "../cell-id.js";
import type { CellRecord, Traits } from "../records.js";
import type { Finding } from "../schema.js";
import type { Bug } from "./symptoms.js";

export interface Sighting {
  record: CellRecord;
  bug: Bug;
  isKnown: boolean;
}

type TraitsOfFinding = NonNullable<Traits["findings"]>[number];

/** With fewer, such as `text-sm`, two elements may be strangers. */
const TELLING_CLASSES = 3;
/** Layout faults this close together are one broken spot. */
const NEAR_PX = 12;
/** More in one cell are not compared with each other, which takes quadratic time. */
const MAX_NEIGHBOURS = 200;

function isLayout({ check }: Finding): boolean {
  return checkOf(check)?.layoutDepth !== undefined;
}

/** What shows that the same component is at fault, wherever it is used. */
function componentKeys(finding: Finding, { execution, traits }: CellRecord): string[] {
  const { source, rule } = finding;
  const {
    role,
    classes,
    within = "",
  } = traits.findings?.[execution.findings.indexOf(finding)]?.marks?.[0]?.clues ?? {};
  const isTelling = rule?.file !== undefined || (classes?.split(" ").length ?? 0) >= TELLING_CLASSES;
  const element = classes && [role, classes, isTelling ? "" : within.split(" ")[0]].join();
  return [source?.line ? `${source.file}:${source.line}` : [], element ?? []].flat();
}

/** The column that has no room for what a layout finding is about. */
export function columnOf({ record: { execution, traits }, bug: [{ finding }] }: Sighting): TraitsOfFinding["column"] {
  return finding && isLayout(finding) ? traits.findings?.[execution.findings.indexOf(finding)]?.column : undefined;
}

function keysOf(sighting: Sighting): string[] {
  const { record } = sighting;
  const [{ finding }] = sighting.bug;
  if (!finding) return [];
  const { execution, traits } = record;
  const shared = checkOf(finding.check)?.sharedRoot?.(finding.message, {
    name: cellName(execution),
    failsRequest: traits.failsRequest ?? false,
  });
  const column = columnOf(sighting);
  if (column) return [`column ${column.selector}`];
  if (finding.rule && checkOf(finding.check)?.blames === "side")
    return [`side ${finding.rule.selector} ${finding.rule.file}`];
  const components = isLayout(finding) ? componentKeys(finding, record) : [];
  return [...(shared === undefined ? [] : [`${finding.check} ${shared}`]), ...components];
}

/** A page's sideways scroll has the box of all that is too wide, which is near everything. */
function* neighbours(sightings: Sighting[]): Generator<[Sighting, Sighting]> {
  const placed = sightings.flatMap((sighting) => {
    const [{ finding }] = sighting.bug;
    const isSpot = finding?.box && isLayout(finding) && !checkOf(finding.check)?.followsWhatEndsAtItsEdge;
    return isSpot && finding.box
      ? { sighting, box: finding.box, picture: finding.picture?.path ?? cellName(sighting.record.execution) }
      : [];
  });
  for (const all of groupBy(placed, ({ picture }) => picture).values()) {
    const spots = all.slice(0, MAX_NEIGHBOURS);
    for (const [index, spot] of spots.entries())
      for (const other of spots.slice(0, index))
        if (boxesOverlap(grown(spot.box, NEAR_PX, NEAR_PX), other.box)) yield [other.sighting, spot.sighting];
  }
}

/** The known and the new stay apart, so that neither hides the other. */
export function joinRoots(groups: Sighting[][]): Sighting[][][] {
  const groupOf = new Map(groups.flatMap((group) => group.map((sighting) => [sighting, group] as const)));
  const parents = new Map<Sighting[] | undefined, Sighting[] | undefined>();
  function rootOf(group: Sighting[] | undefined): Sighting[] | undefined {
    let root = group;
    while (parents.has(root)) root = parents.get(root);
    if (root !== group) parents.set(group, root);
    return root;
  }
  function join(a: Sighting, b: Sighting): void {
    const [first, second] = [rootOf(groupOf.get(a)), rootOf(groupOf.get(b))];
    if (a.isKnown === b.isKnown && first !== second) parents.set(second, first);
  }
  const firsts = new Map<string, Sighting>();
  for (const sighting of groupOf.keys())
    for (const key of keysOf(sighting).map((each) => `${sighting.isKnown} ${each}`)) {
      firsts.set(key, firsts.get(key) ?? sighting);
      join(firsts.get(key) ?? sighting, sighting);
    }
  for (const [a, b] of neighbours([...groupOf.keys()])) join(a, b);
  return [...groupBy(groups, rootOf).values()];
}
