// Narrows a plan to the cells whose inputs differ from the last scan's, or cannot be checked.
import PQueue from "p-queue";
import { checkOf } from "../../../workers/checks/registry.js";
import type { Ledger } from "../../inputs/ledger.js";
import type { Reason } from "../../inputs/recheck.js";
import { storedFile } from "../../output/stored-scan.js";
import type { Cell } from "../../protocol/cell.js";
import { artifactsOf } from "../../report/artifacts.js";
import { cellName } from "../../report/cell-id.js";
import type { CellRecord, StoredScan } from "../../report/records.js";
import type { Execution } from "../../report/schema.js";
import type { Plan } from "./plan.js";
import { asCarried } from "./select.js";

const CELLS_AT_ONCE = 32;

export interface ChangedPlan extends Plan {
  /** By cell name, for each cell that is left to capture. */
  reasons: Map<string, Reason>;
}

function whyUntrusted({ execution }: CellRecord, folder: string): Reason | undefined {
  if (execution.flaky || execution.findings.some(({ check }) => checkOf(check)?.isOfVisualChange))
    return { text: "two tries differed last time" };
  try {
    for (const { path } of artifactsOf(execution)) storedFile(folder, path);
    return undefined;
  } catch {
    return { text: "a picture of the last scan is missing" };
  }
}

/** Somebody is waiting to hear whether these are mended. */
function urgencyOf(execution: Execution | undefined): number {
  return execution?.status === "failed" ? 0 : execution?.findings.length ? 1 : 2;
}

export async function onlyChanged(plan: Plan, ledger: Ledger, last: StoredScan | string): Promise<ChangedPlan> {
  const records = new Map(
    typeof last === "string" ? [] : last.cells.map((record) => [cellName(record.execution), record]),
  );
  const reasons = new Map<string, Reason>();
  const carried = [...plan.carried];
  async function decide(cell: Cell): Promise<void> {
    const name = cellName(cell);
    if (typeof last === "string") return void reasons.set(name, { text: last });
    const record = records.get(name);
    const reason = (record && whyUntrusted(record, last.folder)) ?? (await ledger.whyCapture(cell));
    if (record && !reason)
      carried.push(asCarried({ ...record, traits: { ...record.traits, digest: cell.digest } }, last));
    else reasons.set(name, reason ?? { text: "the last scan did not have the cell" });
  }
  await new PQueue({ concurrency: CELLS_AT_ONCE }).addAll(Array.from(plan.cells(), (cell) => () => decide(cell)));
  const urgency = (cell: Cell): number => urgencyOf(records.get(cellName(cell))?.execution);
  const cells = [...plan.cells()]
    .filter((cell) => reasons.has(cellName(cell)))
    .toSorted((a, b) => urgency(a) - urgency(b));
  return {
    ...plan,
    carried,
    reasons,
    total: cells.length,
    logins: new Set(cells.map(({ auth }) => auth)),
    *cells() {
      for (const [index, cell] of cells.entries()) yield { ...cell, index };
    },
  };
}

/** Why each cell was captured, and what keeps it from ever being carried. Both by cell name. */
export interface Recaptures {
  reasons: Map<string, string>;
  obstacles: Map<string, string[]>;
  /** The app answers something differently now, and does not always. */
  hasNewAnswers: boolean;
}

export function explainRecaptures(plan: ChangedPlan, ledger: Ledger): Recaptures {
  const recaptures: Recaptures = { reasons: new Map(), obstacles: new Map(), hasNewAnswers: false };
  const cells = new Map(Array.from(plan.cells(), (cell) => [cellName(cell), cell]));
  for (const name of plan.names) {
    const [cell, reason] = [cells.get(name), plan.reasons.get(name)];
    if (!cell || !reason) continue;
    recaptures.reasons.set(name, reason.text);
    const obstacles = [...new Set(ledger.obstaclesOf(cell, reason))];
    recaptures.obstacles.set(name, obstacles);
    recaptures.hasNewAnswers ||= reason.read !== undefined && obstacles.length === 0;
  }
  return recaptures;
}
