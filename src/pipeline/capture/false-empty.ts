// Visits a loading cell again with its held requests answered by empty lists, to see whether it says the same then.
import type { Cell, Observation } from "../../protocol/cell.js";
import { wordingOf } from "../../shared/screen.js";
import { answeredInstead } from "./silence/instead.js";
import type { RunProbe } from "./outage/experiments.js";

/** The first of the suspicions that holds. One is enough to tell of the habit. */
export async function judgeFalseEmpty(cell: Cell, suspicions: Observation[], probe: RunProbe): Promise<Observation[]> {
  if (suspicions.length === 0) return [];
  const held = cell.mocks.filter(({ pending, isDerived }) => pending && isDerived);
  const mocks = answeredInstead(cell.mocks, held, { live: { change: "empty" } });
  const { output } = await probe({ ...cell, mocks }, [cell.routeId, cell.stateId, cell.viewportId, "empty"]);
  if (!output?.hasLiveAnswers || output.hookProblem) return [];
  const said = new Set(output.screen.texts.map(({ text }) => wordingOf(text)));
  return suspicions.filter(({ holdsIfSaidWhenEmpty = "" }) => said.has(wordingOf(holdsIfSaidWhenEmpty))).slice(0, 1);
}
