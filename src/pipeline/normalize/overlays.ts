// Says once that a banner lies over every route.
import { quoteArgument } from "../../report/commands.js";
import type { CellRecord } from "../../report/records.js";
import { groupBy } from "../../shared/group-by.js";

/** A config's only route may be there for its dialog, so that takes two. A discovered one was not chosen. */
export function overlayAdvice(cells: CellRecord[], isDiscovered: boolean): string[] {
  const looked = cells.filter(({ traits }) => traits.overlays);
  const [first = [], ...others] = Array.from(
    groupBy(looked, ({ execution }) => execution.routeId).values(),
    (ofRoute) => ofRoute.flatMap(({ traits }) => traits.overlays ?? []),
  );
  const shared = [...new Set(first)].filter((selector) => others.every((overlays) => overlays.includes(selector)));
  if (shared.length === 0 || (others.length === 0 && !isDiscovered)) return [];
  const flags = shared.map((selector) => `--hide ${quoteArgument(selector)}`).join(" ");
  return [`An overlay covers every route. To see the pages without it, set hide in the config, or add: ${flags}`];
}
