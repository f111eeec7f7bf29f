import type { Observation } from "../../src/protocol/cell.js";
import { groupBy } from "../../src/shared/group-by.js";
import type { Picture } from "../checks/check.js";
import { CHECKS } from "../checks/registry.js";
import type { Inspection, Suspicion } from "../common/inspection.js";
import type { Box } from "../common/page-messages.js";

const MAX_PER_CHECK = 20;

function isMasked({ box }: Suspicion, masks: Box[]): boolean {
  if (!box) return false;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return masks.some((mask) => x >= mask.x && x <= mask.x + mask.width && y >= mask.y && y <= mask.y + mask.height);
}

/** Keeps the suspicions that the picture bears out, one for each cause. */
export function confirmAll({ suspicions }: Inspection, picture: Picture, masks: Box[]): Observation[] {
  const observations = CHECKS.flatMap((check) => {
    const confirmed = (suspicions[check.id] ?? [])
      .filter((suspicion) => !isMasked(suspicion, masks))
      .flatMap((suspicion) => (check.confirm ? (check.confirm(suspicion, picture) ?? []) : suspicion));
    const causes = [...groupBy(confirmed, ({ cause }) => cause).values()].slice(0, MAX_PER_CHECK);
    return causes.flatMap(([first, ...rest]) => {
      if (!first) return [];
      const more = rest.length > 0 ? ` (and ${rest.length} more like it)` : "";
      const { ink: _ink, ...observation } = first;
      return { ...observation, check: check.id, message: first.message + more };
    });
  });
  const hasFinding = (id: string): boolean => observations.some(({ check }) => check === id);
  return observations.filter(({ check }) => !CHECKS.find(({ id }) => id === check)?.yieldsTo?.some(hasFinding));
}
