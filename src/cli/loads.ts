import { cellName } from "../report/cell-id.js";
import type { Report } from "../report/schema.js";
import { plural } from "../shared/plural.js";
import { printGroups } from "./recaptures.js";

/** Only a scan with `isolation: "state"` has anything to tell. */
export function printLoads({ executions }: Report): void {
  const cells = executions.filter(({ load, capturedAt }) => load && !capturedAt);
  const own = cells.filter(({ load }) => !load?.shared);
  printGroups(
    `${cells.length - own.length} of ${plural(cells.length, "cell")} shared the load of another. The rest had their own:`,
    own.map((cell) => [cellName(cell), cell.load?.reason ?? ""]),
  );
}
