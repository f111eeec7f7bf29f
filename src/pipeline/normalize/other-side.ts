// Tells which of a cell's findings the other deployment has too.
import type { Observation } from "../../protocol/cell.js";
import { findingKey, idOf, withoutMeasures } from "../../report/causes/identity.js";
import { bugsOf, type Symptom } from "../../report/causes/symptoms.js";
import type { CellRecord } from "../../report/records.js";
import type { Siblings } from "./siblings.js";

/** Two builds may name one class differently, and then the words still agree. */
function isSame(a: Symptom, b: Symptom): boolean {
  return (
    a.id === b.id ||
    (a.label === b.label &&
      withoutMeasures(a.message) === withoutMeasures(b.message) &&
      a.finding?.box?.x === b.finding?.box?.x)
  );
}

export function withOtherSide(own: CellRecord, other: CellRecord): CellRecord {
  const [here = [], there = []] = [own, other].map((record) => bugsOf(record).filter(([root]) => root.finding));
  const shared = here.flat().filter((symptom) => there.flat().some((each) => isSame(symptom, each)));
  const gone = there
    .filter(([root]) => !here.flat().some((symptom) => isSame(symptom, root)))
    .map(([{ id, label, message, finding }]) => ({
      id,
      check: label,
      title: message,
      isSwept: finding?.widths !== undefined,
    }));
  const otherSide = { shared: shared.map(({ id }) => id), gone, fingerprint: other.traits.fingerprint };
  return { ...own, traits: { ...own.traits, otherSide } };
}

/** Takes cells in matrix order, as `siblings`, which are the other side's, do. */
export function withOtherSiblings({ execution, traits }: CellRecord, siblings: Siblings): CellRecord["traits"] {
  if (!traits.otherSide) return traits;
  const found = siblings.compare({ execution, traits: { ...traits, fingerprint: traits.otherSide.fingerprint } });
  const toId = ({ check, message }: Observation): string =>
    idOf(findingKey({ check, message, level: "warn" }, execution.routeId));
  return { ...traits, otherSide: { ...traits.otherSide, acrossCells: found.map(toId) } };
}
