import type { Fingerprint } from "../../src/report/records.js";
import type { Check, ComparedCell, EarlierCells } from "./check.js";

function looksSame(a: Fingerprint, b: Fingerprint): boolean {
  return a.picture === b.picture || (a.content !== undefined && a.content === b.content);
}

function compare(cell: ComparedCell, { otherStates }: EarlierCells): string | undefined {
  // A page may well have one error screen, whichever of its requests fails.
  const mayMatch = ({ fingerprint }: ComparedCell): boolean =>
    cell.fingerprint.derived?.state === "partial" && ["partial", "error"].includes(fingerprint.derived?.state ?? "");
  const twin = otherStates.find((other) => !mayMatch(other) && looksSame(other.fingerprint, cell.fingerprint));
  if (twin) return `The state "${cell.stateId}" looks the same as "${twin.stateId}".`;
  return cell.changedNothing ? `The state "${cell.stateId}" changed nothing on the screen.` : undefined;
}

export const sameAsSibling: Check<"same-as-sibling"> = {
  id: "same-as-sibling",
  firesWhen: "Two states of a route look the same, apart from a time of day. The later cell has the finding.",
  defaultLevel: "warn",
  isForWholePages: true,
  rank: 130,
  gravity: "minor",
  isOneCausePer: "route",
  followsFrom: ["state-not-shown", "silent-failure", "stuck-loading", "READINESS_FAILED", "STEP_FAILED", "MOCK_UNUSED"],
  acrossCells: () => ({ compare }),
};
