import path from "node:path";
import type { FinishedScan } from "../../report/records.js";
import { reportToJson, type CiFiles, type RenderedReport } from "../../report/rendered.js";
import { renderJunit, renderMarkdown } from "./ci.js";
import { renderHtml } from "./html.js";
import { renderSingleFile } from "./single-file.js";

export function render(
  { junit, markdown, html }: CiFiles,
  artifactsFolder: string,
): (scans: AsyncIterable<FinishedScan>) => AsyncGenerator<RenderedReport> {
  return async function* (scans) {
    for await (const scan of scans) {
      const ciFiles = [
        ...(junit ? [{ path: junit, content: renderJunit(scan) }] : []),
        ...(markdown ? [{ path: markdown, content: renderMarkdown(scan) }] : []),
        ...(html ? [{ path: html, content: await renderSingleFile(scan, artifactsFolder, path.basename(html)) }] : []),
      ];
      yield { ...scan, json: reportToJson(scan.report), html: await renderHtml(scan), ciFiles };
    }
  };
}
