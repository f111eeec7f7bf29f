import path from "node:path";
import type { Staging } from "../../output/staging.js";
import { HTML_REPORT, JSON_REPORT } from "../../report/output-paths.js";
import type { FinishedScan } from "../../report/records.js";
import type { RenderedReport } from "../../report/rendered.js";
import type { ScanResult } from "../input/options.js";
import { writeCiFiles } from "./ci-files.js";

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
