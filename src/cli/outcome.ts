// How a scan or a merge ends at the terminal.
import type { ScanResult } from "../pipeline/input/options.js";
import { failsOnNew, type FinishedScan } from "../report/records.js";
import { reportToJson } from "../report/rendered.js";
import { toStatecraftError } from "../shared/errors.js";
import { plain } from "../shared/plain-text.js";
import { listFlag, type RawFlags } from "./flags.js";
import { openCommand } from "./open.js";
import { printSummary } from "./summary.js";
import { colors, tell } from "./terminal.js";

function printOutlook({ report: { causes = [] } }: FinishedScan, rerun: string[]): void {
  for (const id of rerun)
    tell(
      causes.some((cause) => cause.id === id)
        ? `The cause ${id} is still there.`
        : colors.green(`The cause ${id} is gone.`),
    );
}

/** An assertion that was accepted with its finding still fails its cell, and is nothing new. */
function hasFailed({ report, records }: FinishedScan): boolean {
  if (!failsOnNew(records)) return report.summary.failed > 0;
  return (report.causes ?? []).some(({ status }) => status === "new");
}

/** Gives the exit code. */
export async function presentOutcome(
  result: ScanResult & FinishedScan,
  flags: RawFlags,
  print: (text: string) => unknown,
  typedURL?: string,
): Promise<number> {
  if (flags.json) await print(reportToJson(result.report));
  printSummary(result, typedURL);
  printOutlook(result, listFlag(flags, "cause"));
  if (flags.open) {
    await openCommand().catch((error: unknown) => {
      const { message, hint } = toStatecraftError(error);
      tell(`${colors.yellow("Warning:")} ${plain(message)}\n${plain(hint)}`);
    });
  }
  return hasFailed(result) ? 1 : 0;
}
