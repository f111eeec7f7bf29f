import type { Check, ComparedCell, EarlierCells } from "./check.js";

/** A failure has to be told in words, and so has to read differently from the other states. */
const TOLD_IN_WORDS = ["error", "offline", "partial"];

function compare({ stateId, fingerprint }: ComparedCell, { otherStates }: EarlierCells): string | undefined {
  const { derived, wording, picture } = fingerprint;
  if (!derived) return undefined;
  const isTwin = ({ fingerprint: other }: ComparedCell): boolean =>
    TOLD_IN_WORDS.includes(derived.state)
      ? other.wording === wording && other.derived !== undefined && !TOLD_IN_WORDS.includes(other.derived.state)
      : derived.state === "long-content" && other.picture === picture;
  const twin = otherStates.find(isTwin);
  const reason = derived.unproven ?? (twin && `it reads the same as "${twin.stateId}"`);
  return reason && `The picture does not show the state "${stateId}": ${reason}.`;
}

export const stateNotShown: Check<"state-not-shown"> = {
  id: "state-not-shown",
  firesWhen: "The picture of a derived state does not show the change that the state made.",
  defaultLevel: "warn",
  rank: 135,
  isOneCausePer: "route",
  followsFrom: ["silent-failure", "stuck-loading", "blank-page", "crash-screen"],
  acrossCells: () => ({ compare }),
};
