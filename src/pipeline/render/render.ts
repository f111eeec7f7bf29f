import { reportToJson, type RenderedReport } from "../../contracts/rendered.js";
import type { Report } from "../../contracts/report.js";
import { renderHtml } from "./html.js";

export async function* render(reports: AsyncIterable<Report>): AsyncGenerator<RenderedReport> {
  for await (const report of reports) yield { report, json: reportToJson(report), html: await renderHtml(report) };
}
