import type { FinishedScan } from "./records.js";
import type { Report } from "./schema.js";

/** Absolute paths of the files for CI that a scan was asked for. */
export type CiFiles = Partial<Record<"junit" | "markdown" | "html", string>>;

/** What the render stage hands to the publisher. */
export interface RenderedReport extends FinishedScan {
  json: string;
  html: string;
  ciFiles: { path: string; content: string }[];
}

export function reportToJson(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}
