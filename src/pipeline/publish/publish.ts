import path from "node:path";
import { HTML_REPORT, JSON_REPORT } from "../../contracts/paths.js";
import type { FinishedScan } from "../../contracts/records.js";
import type { RenderedReport } from "../../contracts/rendered.js";
import type { ScanResult } from "../options.js";
import { writeCiFiles } from "./ci-files.js";
import type { Staging } from "./staging.js";

export type Published = ScanResult & FinishedScan;

export function publish(
  staging: Staging,
  signal: AbortSignal | undefined,
): (reports: AsyncIterable<RenderedReport>) => Promise<Published> {
  return async (reports) => {
    for await (const rendered of reports) {
      await staging.commit(rendered, signal);
      await writeCiFiles(rendered.ciFiles);
      const { report, records } = rendered;
      return {
        report,
        records,
        jsonPath: path.join(staging.cwd, JSON_REPORT),
        htmlPath: path.join(staging.cwd, HTML_REPORT),
      };
    }
    throw new Error("The pipeline ended without a report.");
  };
}
