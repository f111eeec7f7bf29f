// How a scan or a merge ends at the terminal.
import { toStatecraftError } from "../contracts/errors.js";
import type { FinishedScan } from "../contracts/records.js";
import { reportToJson } from "../contracts/rendered.js";
import type { ScanResult } from "../pipeline/options.js";
import { openCommand } from "./open.js";
import { printSummary } from "./summary.js";
import { colors, plain, tell } from "./terminal.js";
import type { RawFlags } from "./flags.js";

/** Gives the exit code, which only the cells decide. */
export async function presentOutcome(
  result: ScanResult & FinishedScan,
  flags: RawFlags,
  print: (text: string) => unknown,
): Promise<number> {
  if (flags.json) await print(reportToJson(result.report));
  printSummary(result);
  if (flags.open) {
    await openCommand().catch((error: unknown) => {
      const { message, hint } = toStatecraftError(error);
      tell(`${colors.yellow("Warning:")} ${plain(message)}\n${plain(hint)}`);
    });
  }
  return result.report.summary.failed > 0 ? 1 : 0;
}
