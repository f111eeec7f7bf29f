// Pure: the one cause that no cell has, since its cells are gone.
import { plural } from "../../shared/plural.js";
import { pruneCommand, scanCommand } from "../commands.js";
import { failsOnNew, type Records } from "../records.js";
import type { Cause } from "../schema.js";
import { idOf } from "./identity.js";

export const LOST_LABEL = "BASELINE_LOST";

export function lostCause(records: Records): Cause[] {
  const { lost = [] } = records;
  const states = [...new Set(lost.map((picture) => picture.replace(/\/[^/]*$/, "")))];
  const [noun, advice] = records.against
    ? [`${plural(lost.length, "state")} of the base`, "If that is meant, have a reviewer merge past it."]
    : [plural(lost.length, "baseline"), `If that is meant, run: ${pruneCommand()}`];
  const title = `${noun} ${lost.length === 1 ? "has" : "have"} no cell any more, so nothing was compared there.`;
  const message = `${title}\n${advice}`;
  const cause: Cause = {
    id: idOf(LOST_LABEL),
    level: failsOnNew(records) ? "fail" : "warn",
    status: "new",
    title,
    symptoms: [{ label: LOST_LABEL, message }],
    cells: states,
    cropPath: null,
    mocks: [],
    steps: [],
    rerun: scanCommand(records),
  };
  return lost.length > 0 ? [cause] : [];
}
