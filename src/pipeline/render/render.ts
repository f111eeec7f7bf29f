import type { FinishedScan } from "../../report/records.js";
import { reportToJson, type CiFiles, type RenderedReport } from "../../report/rendered.js";
import { renderJunit, renderMarkdown } from "./ci.js";
import { renderHtml } from "./html.js";

export function render({
  junit,
  markdown,
}: CiFiles): (scans: AsyncIterable<FinishedScan>) => AsyncGenerator<RenderedReport> {
  return async function* (scans) {
    for await (const scan of scans) {
      const ciFiles = [
        ...(junit ? [{ path: junit, content: renderJunit(scan) }] : []),
        ...(markdown ? [{ path: markdown, content: renderMarkdown(scan) }] : []),
      ];
      yield { ...scan, json: reportToJson(scan.report), html: await renderHtml(scan), ciFiles };
    }
  };
}
