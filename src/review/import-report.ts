// Opens a report that was made elsewhere: a folder, a zip of one, or a single file. Only its data is used, never its HTML.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { unzipSync } from "fflate";
import { assertOwnReport, type Destination } from "../baselines/destination.js";
import { readStoredScan } from "../output/stored-scan.js";
import { filesNamedIn, isOwnPicture } from "../report/artifacts.js";
import { JSON_REPORT, OUTPUT_FOLDER, RECORDS } from "../report/output-paths.js";
import type { StoredScan } from "../report/records.js";
import { extractFiles, SINGLE_FILE_VERSION, versionOf } from "../report/single-file.js";
import { messageOf, StatecraftError } from "../shared/errors.js";
import { PRIVATE_FOLDER, removeFolder } from "../shared/files.js";
import { LIMITS } from "../shared/limits.js";
import { resolveUserPath, withForwardSlashes } from "../shared/user-paths.js";

type Files = Iterable<[path: string, content: Uint8Array]>;

const WITHIN_FOLDER = JSON_REPORT.slice(OUTPUT_FOLDER.length + 1);
const HINT = "Name the file that `scan --html` wrote, a scan's .statecraft folder, or a zip of either.";

function fromSingleFile(bytes: Uint8Array): Files {
  if (bytes.length > LIMITS.reportBytes) throw new Error(`it is over the limit of ${LIMITS.reportBytes} bytes`);
  const html = new TextDecoder().decode(bytes);
  const version = versionOf(html);
  if (version === undefined) throw new Error("it is no single-file report, or its download broke off");
  if (version !== SINGLE_FILE_VERSION) throw new Error("a later release wrote it. Upgrade statecraft-ui");
  return extractFiles(html);
}

function fromZip(zip: Buffer): Files {
  const names: string[] = [];
  unzipSync(zip, { filter: ({ name }) => !names.push(withForwardSlashes(name)) });
  const listed = names.filter((name) => !name.startsWith("__MACOSX/"));
  const reports = listed.filter((name) => `/${name}`.endsWith(`/${WITHIN_FOLDER}`));
  const [found, another] = reports.length > 0 ? reports : listed.filter((name) => /\.html?$/i.test(name));
  if (found === undefined || another !== undefined)
    throw new Error(found === undefined ? "it holds no report" : `it holds both ${found} and ${another}. Unpack it`);
  const root = reports.length > 0 ? found.slice(0, -WITHIN_FOLDER.length) : found;
  const asInReport = (name: string): string => `${OUTPUT_FOLDER}/${withForwardSlashes(name).slice(root.length)}`;
  let bytes = 0;
  const entries = Object.entries(
    unzipSync(zip, {
      filter({ name, originalSize }) {
        const clean = withForwardSlashes(name);
        const isWanted = clean === found || (clean.startsWith(root) && isReportFile(asInReport(name)));
        if (isWanted && (bytes += originalSize) > LIMITS.importedBytes)
          throw new Error(`it unpacks to more than ${LIMITS.importedBytes} bytes. Unpack it, and name the folder`);
        return isWanted;
      },
    }),
  );
  if (reports.length === 0) return fromSingleFile(entries[0]?.[1] ?? new Uint8Array());
  return entries.map(([name, content]) => [asInReport(name), content]);
}

/** No other name is ever written, so none can lead out of the folder. */
function isReportFile(file: string): boolean {
  return file === JSON_REPORT || file === RECORDS || isOwnPicture(file);
}

function unpack(file: string, temporary: string): string {
  if (statSync(file).size > LIMITS.importedBytes)
    throw new Error(`it is over the limit of ${LIMITS.importedBytes} bytes`);
  const bytes = readFileSync(file);
  let written = 0;
  for (const [name, content] of bytes.toString("latin1", 0, 2) === "PK" ? fromZip(bytes) : fromSingleFile(bytes)) {
    if (!isReportFile(name)) continue;
    if ((written += content.length) > LIMITS.importedBytes)
      throw new Error(`it unpacks to more than ${LIMITS.importedBytes} bytes`);
    mkdirSync(path.dirname(path.join(temporary, name)), PRIVATE_FOLDER);
    writeFileSync(path.join(temporary, name), content, { mode: 0o600 });
  }
  return path.join(temporary, OUTPUT_FOLDER);
}

/** A person may name the folder, the one that it was unpacked into, or the page in it. */
function findFolder(named: string): string | undefined {
  const isFolder = statSync(named).isDirectory();
  const isPage = /^(index|open-the-report)\.html$/.test(path.basename(named));
  const start = isFolder ? named : path.dirname(named);
  const candidates = isFolder || isPage ? [start, path.join(start, OUTPUT_FOLDER)] : [];
  if ((isFolder || isPage) && path.basename(start) === "report") candidates.push(path.dirname(start));
  return candidates.find((folder) => existsSync(path.join(folder, WITHIN_FOLDER)));
}

/** A folder that was unpacked from a zip of the single file holds just that. */
function findFile(named: string): string {
  if (!statSync(named).isDirectory()) return named;
  const [page, another] = readdirSync(named).filter((name) => /\.html?$/i.test(name));
  if (page === undefined || another !== undefined) throw new Error(`it has no ${WITHIN_FOLDER}`);
  return path.join(named, page);
}

/** Runs `work` with the scan, whose files are there until it ends. */
export async function withImportedScan<T>(
  destination: Destination,
  typed: string,
  work: (scan: StoredScan) => Promise<T>,
): Promise<T> {
  const given = resolveUserPath(destination.cwd, typed);
  if (!existsSync(given)) throw new StatecraftError("REPORT_NOT_FOUND", `There is no report at ${given}.`, HINT);
  const temporary = await fs.mkdtemp(path.join(os.tmpdir(), "statecraft-review-"));
  try {
    let folder: string;
    try {
      const named = realpathSync(given);
      folder = findFolder(named) ?? unpack(findFile(named), temporary);
    } catch (cause) {
      throw new StatecraftError("REPORT_INVALID", `${given} cannot be used: ${messageOf(cause)}.`, HINT, { cause });
    }
    const scan = readStoredScan(folder);
    const lacks = new Set(
      filesNamedIn(scan.report).filter((file) => !existsSync(path.join(folder, file.slice(OUTPUT_FOLDER.length)))),
    );
    const imported = { ...scan, isImported: true, lacks };
    await assertOwnReport(imported, destination);
    return await work(imported);
  } finally {
    await removeFolder(temporary);
  }
}
