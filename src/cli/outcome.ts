// How a scan or a merge ends at the terminal.
import type { ScanResult } from "../pipeline/input/options.js";
import type { FinishedScan } from "../report/records.js";
import { reportToJson } from "../report/rendered.js";
import { toStatecraftError } from "../shared/errors.js";
import type { RawFlags } from "./flags.js";
import { openCommand } from "./open.js";
import { printSummary } from "./summary.js";
import { colors, plain, tell } from "./terminal.js";

/** Gives the exit code, which only the cells decide. */
export async function presentOutcome(
  result: ScanResult & FinishedScan,
  flags: RawFlags,
  print: (text: string) => unknown,
  typedURL?: string,
): Promise<number> {
  if (flags.json) await print(reportToJson(result.report));
  printSummary(result, typedURL);
  if (flags.open) {
    await openCommand().catch((error: unknown) => {
      const { message, hint } = toStatecraftError(error);
      tell(`${colors.yellow("Warning:")} ${plain(message)}\n${plain(hint)}`);
    });
  }
  return result.report.summary.failed > 0 ? 1 : 0;
}
