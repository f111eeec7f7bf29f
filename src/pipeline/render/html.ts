import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Eta } from "eta";
import type { FinishedScan } from "../../report/records.js";
import type { Medium } from "./review-view.js";
import { toView } from "./view.js";

const TEMPLATES = fileURLToPath(new URL("../../../templates/report", import.meta.url));
const STYLE_SHEETS = [
  "base.css",
  "overview.css",
  "causes.css",
  "grid.css",
  "inspector.css",
  "pictures.css",
  "review.css",
];

/** Browsers hash inline text after turning CRLF into LF. */
async function readInline(name: string): Promise<string> {
  return (await readFile(path.join(TEMPLATES, name), "utf8")).replaceAll("\r\n", "\n");
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

async function renderPage(template: string, scriptName: string, view: object, isServed: boolean): Promise<string> {
  const style = (await Promise.all(STYLE_SHEETS.map(readInline))).join("");
  const script = await readInline(scriptName);
  const policy = [
    "default-src 'none'",
    "img-src 'self' file: data:",
    ...(isServed ? ["connect-src 'self'"] : []),
    `style-src ${hashSource(style)}`,
    `script-src ${hashSource(script)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const eta = new Eta({ views: TEMPLATES, autoTrim: false, cache: true });
  return eta.render(template, { ...view, style, script, policy });
}

export function renderHtml(scan: FinishedScan, medium: Medium = {}): Promise<string> {
  return renderPage("page", "script.js", toView(scan, medium), medium.served !== undefined);
}

/** What `watch` serves until its first scan has ended. */
export function renderWaitingPage(): Promise<string> {
  return renderPage("waiting", "waiting.js", {}, true);
}
