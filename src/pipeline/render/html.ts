import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Eta } from "eta";
import type { FinishedScan } from "../../report/records.js";
import { toView } from "./view.js";

const TEMPLATES = fileURLToPath(new URL("../../../templates/report", import.meta.url));
const STYLE_SHEETS = ["base.css", "overview.css", "causes.css", "grid.css", "inspector.css", "pictures.css"];

/** Browsers hash inline text after turning CRLF into LF. */
async function readInline(name: string): Promise<string> {
  return (await readFile(path.join(TEMPLATES, name), "utf8")).replaceAll("\r\n", "\n");
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

export async function renderHtml(scan: FinishedScan): Promise<string> {
  const style = (await Promise.all(STYLE_SHEETS.map(readInline))).join("");
  const script = await readInline("script.js");
  const policy = [
    "default-src 'none'",
    "img-src 'self' file: data:",
    `style-src ${hashSource(style)}`,
    `script-src ${hashSource(script)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const eta = new Eta({ views: TEMPLATES, autoTrim: false, cache: true });
  return eta.render("page", { ...toView(scan), style, script, policy });
}
