import type { Report } from "./report.js";

/** What the render stage hands to the publisher. */
export interface RenderedReport {
  report: Report;
  json: string;
  html: string;
}

export function reportToJson(report: Report): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}
