import path from "node:path";
import { HTML_REPORT, JSON_REPORT } from "../../contracts/paths.js";
import type { RenderedReport } from "../../contracts/rendered.js";
import type { ScanResult } from "../options.js";
import type { Staging } from "./staging.js";

export function publish(
  staging: Staging,
  signal: AbortSignal | undefined,
): (reports: AsyncIterable<RenderedReport>) => Promise<ScanResult> {
  return async (reports) => {
    for await (const rendered of reports) {
      await staging.commit(rendered, signal);
      const { cwd } = staging;
      return { report: rendered.report, jsonPath: path.join(cwd, JSON_REPORT), htmlPath: path.join(cwd, HTML_REPORT) };
    }
    throw new Error("The pipeline ended without a report.");
  };
}
