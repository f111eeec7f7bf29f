// The report as one file, with its pictures inside.
import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { artifactsOf, filesNamedIn } from "../../report/artifacts.js";
import { cellName } from "../../report/cell-id.js";
import { ARTIFACTS_FOLDER, JSON_REPORT, OUTPUT_FOLDER, RECORDS } from "../../report/output-paths.js";
import type { FinishedScan } from "../../report/records.js";
import type { Execution } from "../../report/schema.js";
import { embedFile, embedImage, END_MARK } from "../../report/single-file.js";
import { LIMITS } from "../../shared/limits.js";
import { renderHtml } from "./html.js";

/** What a reviewer can do without is added up to here. As text it is a third more, which mail still takes. */
const COMFORTABLE_BYTES = 9 * 1024 * 1024;

function hasProblem({ status, findings, visual }: Execution): boolean {
  return status === "failed" || findings.length > 0 || visual?.status === "changed";
}

/** The pictures that it takes to judge and accept each cause, and the others. Both by their worth. */
function rankPictures({ report: { executions, causes = [] } }: FinishedScan): { needed: string[]; others: string[] } {
  const firsts = new Set(causes.flatMap(({ level, cells }) => (level === "note" ? [] : cells.slice(0, 1))));
  const leading = executions.filter((cell) => firsts.has(cellName(cell)));
  const [problems, sound] = [executions.filter(hasProblem), executions.filter((cell) => !hasProblem(cell))];
  const pathsOf = (cells: Execution[], isWanted: (kind: string) => boolean): string[] =>
    cells.flatMap(artifactsOf).flatMap((file) => (file.kind !== "trace" && isWanted(file.kind) ? file.path : []));
  const withSeveral = problems.filter(({ visual }) => (visual?.changes?.length ?? 0) > 1);
  return {
    needed: [
      ...causes.flatMap(({ level, cropPath }) => (level !== "note" && cropPath) || []),
      ...pathsOf(leading, () => true),
      ...pathsOf(problems, (kind) => kind !== "baseline" && kind !== "diff"),
      ...pathsOf(withSeveral, (kind) => kind === "baseline"),
    ],
    others: [
      ...pathsOf(problems, (kind) => kind === "baseline"),
      ...pathsOf(
        sound.filter(({ visual }) => visual?.status === "new"),
        () => true,
      ),
      ...pathsOf(problems, (kind) => kind === "diff"),
      ...pathsOf(sound, () => true),
    ],
  };
}

interface Embedded {
  paths: string[];
  content: Buffer;
}

async function choosePictures(scan: FinishedScan, artifactsFolder: string): Promise<Embedded[]> {
  const { needed, others } = rankPictures(scan);
  const byDigest = new Map<string, Embedded>();
  const tried = new Set<string>();
  let bytes = 0;
  for (const [list, limit] of [
    [needed, LIMITS.singleFilePictureBytes],
    [others, COMFORTABLE_BYTES],
  ] as const)
    for (const picture of list) {
      if (tried.has(picture) || bytes >= limit) continue;
      tried.add(picture);
      const content = await fs.readFile(path.join(artifactsFolder, path.posix.relative(ARTIFACTS_FOLDER, picture)));
      const digest = createHash("sha256").update(content).digest("hex");
      if (byDigest.get(digest)?.paths.push(picture)) continue;
      byDigest.set(digest, { paths: [picture], content });
      bytes += content.length;
    }
  return [...byDigest.values()];
}

/** With only what accepting needs. */
function recordsFor({ report, records }: FinishedScan, lacks: Set<string>): FinishedScan["records"] {
  const cells = { ...records.cells };
  for (const cell of report.executions) {
    const traits = cells[cellName(cell)];
    if (traits && lacks.has(cell.screenshotPath ?? "")) cells[cellName(cell)] = { ...traits, texts: undefined };
  }
  return { ...records, inputs: undefined, cells };
}

export async function renderSingleFile(scan: FinishedScan, artifactsFolder: string, name: string): Promise<string> {
  const pictures = await choosePictures(scan, artifactsFolder);
  const held = new Map(pictures.flatMap(({ paths, content }) => paths.map((each) => [each, content] as const)));
  const lacks = new Set(filesNamedIn(scan.report).filter((file) => !held.has(file)));
  const isCrop = (picture: string): boolean => picture.includes("/causes.d/");
  // Text from a page has its quotes and brackets escaped, so only the templates' own tags match.
  const page = (await renderHtml(scan, { lacks, from: name }))
    .replace(/ href="\.\.\/artifacts\/[^"]*"/g, "")
    .replace(/<img src="\.\.(\/artifacts\/[^"]*)"/g, (_, link: string) => {
      const picture = OUTPUT_FOLDER + link;
      const content = isCrop(picture) && held.get(picture);
      return content ? embedImage(picture, content) : `<img data-picture="${picture}"`;
    });
  const files = [
    ...pictures.flatMap(({ paths, content }) => (paths.every(isCrop) ? [] : embedFile(paths, content))),
    embedFile([JSON_REPORT], Buffer.from(JSON.stringify(scan.report))),
    embedFile([RECORDS], Buffer.from(JSON.stringify(recordsFor(scan, lacks)))),
  ];
  const end = page.lastIndexOf("</body>");
  return page.slice(0, end) + files.join("") + END_MARK + page.slice(end);
}
