// Reads a published scan back. It may come from another machine, so nothing in it is trusted.
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import path from "node:path";
import * as v from "valibot";
import { artifactPath, artifactsOf } from "../report/artifacts.js";
import { cellName } from "../report/cell-id.js";
import { JSON_REPORT, OUTPUT_FOLDER, RECORDS } from "../report/output-paths.js";
import { parseReport } from "../report/parse-report.js";
import { recordsSchema, type CellRecord, type Records, type StoredScan } from "../report/records.js";
import type { Execution } from "../report/schema.js";
import { messageOf, StatecraftError, systemCodeOf } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { findUnsafePart } from "../shared/real-paths.js";
import { listProblems } from "../shared/schema-problems.js";

function invalid(folder: string, cause: unknown): StatecraftError {
  const hint = "Run that scan again, and keep its whole folder together.";
  return new StatecraftError("REPORT_INVALID", `The scan in ${folder} cannot be used: ${messageOf(cause)}`, hint, {
    cause,
  });
}

/** The absolute path of a readable regular file under real folders, from its path in a report. */
export function storedFile(folder: string, reportPath: string): string {
  const relative = path.posix.relative(OUTPUT_FOLDER, reportPath);
  const file = path.join(folder, relative);
  try {
    const unsafe = findUnsafePart(path.dirname(folder), `${path.basename(folder)}/${relative}`, "file");
    if (unsafe) throw new Error(unsafe);
    accessSync(file, constants.R_OK);
    if (statSync(file).size > LIMITS.reportBytes)
      throw new Error(`${file} is over the limit of ${LIMITS.reportBytes} bytes.`);
    return file;
  } catch (cause) {
    if (systemCodeOf(cause) !== "ENOENT") throw invalid(folder, cause);
    if (!reportPath.endsWith(".html") && reportPath !== JSON_REPORT) throw invalid(folder, `${file} is missing.`);
    throw new StatecraftError("REPORT_NOT_FOUND", `There is no report at ${file}.`, "Run `statecraft scan` first.");
  }
}

function toRecord(execution: Execution, records: Records): CellRecord {
  const traits = records.cells[cellName(execution)];
  if (!traits) throw new Error(`${path.basename(RECORDS)} has nothing on ${cellName(execution)}.`);
  const stray = artifactsOf(execution).find((artifact) => artifact.path !== artifactPath(execution, artifact.kind));
  if (stray) throw new Error(`${stray.path} is not a file of ${cellName(execution)}.`);
  return { execution, traits };
}

export function readStoredScan(folder: string): StoredScan {
  const [reportText, recordsText] = [JSON_REPORT, RECORDS].map((file) =>
    new TextDecoder().decode(readFileSync(storedFile(folder, file))),
  );
  try {
    const report = parseReport(reportText);
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), recordsSchema), recordsText, { abortEarly: true });
    if (!parsed.success)
      throw new Error(`${path.basename(RECORDS)} is not valid:\n${listProblems(parsed.issues, "the file")}`);
    const records = parsed.output;
    return { folder, report, records, cells: report.executions.map((execution) => toRecord(execution, records)) };
  } catch (cause) {
    throw invalid(folder, cause);
  }
}

export function readLastScan(cwd: string): StoredScan {
  return readStoredScan(path.join(cwd, OUTPUT_FOLDER));
}
