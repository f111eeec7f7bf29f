import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { printParseErrorCode, visit, type JSONVisitor } from "jsonc-parser";
import { StatecraftError } from "../shared/errors.js";
import { findDataFile } from "./data-files.js";

/** Many states share one file, which is parsed again only once it has changed. */
const validAt = new Map<string, number>();

/** JSON.parse does not always say where, and may quote the content. */
function findJsonProblem(bytes: Buffer): string | undefined {
  if (!isUtf8(bytes) || bytes.includes(0)) return "is not UTF-8 text";
  let problem: string | undefined;
  const onError: JSONVisitor["onError"] = (code, _offset, _length, line, column) => {
    const what = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    problem ??= `is not valid JSON at line ${line + 1}, column ${column + 1}: ${what}`;
  };
  visit(new TextDecoder().decode(bytes), { onError }, { disallowComments: true });
  return problem;
}

export function findMockFile(setting: string, folder: string, typed: string): string {
  const file = findDataFile(setting, folder, typed);
  const { mtimeMs } = statSync(file);
  if (!/\.json$/i.test(file) || validAt.get(file) === mtimeMs) return file;
  const problem = findJsonProblem(readFileSync(file));
  if (problem) {
    const hint =
      "Correct it, and save it as UTF-8. To answer with broken JSON on purpose, give the file another ending.";
    throw new StatecraftError("CONFIG_INVALID", `${setting}: ${file} ${problem}.`, hint);
  }
  validAt.set(file, mtimeMs);
  return file;
}
