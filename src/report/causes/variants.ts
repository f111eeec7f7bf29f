// Pure: one key can name unlike changes, such as two edits of a header. Accepting one must not accept the other.
import { groupBy } from "../../shared/group-by.js";
import { idOf } from "./identity.js";
import type { Sighting } from "./roots.js";

/** How a change looks, by viewport, theme and mode. Only there can two pages be compared. */
type Looks = Map<string, string | undefined>;

function looksOf(sightings: Sighting[]): Looks {
  return new Map(
    sightings.map(({ record: { execution }, bug }) => [
      [execution.viewportId, execution.theme, execution.mode].join(),
      bug[0].look,
    ]),
  );
}

/** Gives an id of its own to each sighting of a change that looks different on different pages. */
export function findVariants(sightings: Sighting[]): Map<Sighting, string> {
  const ids = new Map<Sighting, string>();
  const changes = sightings.filter(({ bug }) => bug[0].look !== undefined);
  for (const [id, all] of groupBy(changes, ({ bug }) => bug[0].id)) {
    const variants: { looks: Looks; members: Sighting[] }[] = [];
    // A page's states differ in what lies over it, such as a dialog's backdrop, and have the same code.
    for (const page of groupBy(all, ({ record }) => record.execution.routeId).values()) {
      const [state = []] = groupBy(page, ({ record }) => record.execution.stateId).values();
      const looks = looksOf(state);
      const alike = variants.find((variant) =>
        [...looks].every(([column, look]) => (variant.looks.get(column) ?? look) === look),
      );
      if (alike) alike.members.push(...page);
      else variants.push({ looks, members: page });
    }
    for (const { looks, members } of variants.length > 1 ? variants : [])
      for (const member of members) ids.set(member, idOf([id, ...looks.values()].join()));
  }
  return ids;
}
