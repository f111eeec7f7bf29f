import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import * as v from "valibot";
import { StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { listProblems } from "../shared/schema-problems.js";
import { resolveUserPath } from "../shared/user-paths.js";
import type { AuthState } from "./schema/auth.js";

const pair = { name: v.string(), value: v.string() };
const storageStateSchema = v.object({
  cookies: v.optional(v.array(v.looseObject(pair)), []),
  origins: v.optional(
    v.array(v.looseObject({ origin: v.string(), localStorage: v.optional(v.array(v.object(pair)), []) })),
    [],
  ),
});

/** The absolute path of a data file that a setting names, once it is known to be there and of a sane size. */
export function findDataFile(setting: string, folder: string, typed: string): string {
  const file = resolveUserPath(folder, typed);
  const entry = statSync(file, { throwIfNoEntry: false });
  if (!entry?.isFile()) {
    throw new StatecraftError(
      "CONFIG_INVALID",
      `${setting}: there is no file at ${file}.`,
      `Correct the path. It starts from ${folder}.`,
    );
  }
  if (entry.size > LIMITS.dataFileBytes) {
    const message = `${setting}: ${file} has ${entry.size} bytes, and the limit is ${LIMITS.dataFileBytes}.`;
    throw new StatecraftError("CONFIG_INVALID", message, "Use a smaller file.");
  }
  return file;
}

export function readStorageState(folder: string, typed: string): AuthState {
  const file = findDataFile("The storage state", folder, typed);
  const hint = "Save it, as UTF-8, with `npx playwright codegen --save-storage=<file> <url>`.";
  const text = new TextDecoder().decode(readFileSync(file));
  // Only places are reported, never values: the file is full of secrets.
  const result = v.safeParse(
    v.pipe(v.string(), v.parseJson(undefined, "not JSON in UTF-8."), storageStateSchema),
    text,
    {
      message: (issue) => `expected ${issue.expected}.`,
    },
  );
  if (!result.success) {
    throw new StatecraftError(
      "AUTH_FAILED",
      `${file} is not a Playwright storage state:\n${listProblems(result.issues, "the file")}`,
      hint,
    );
  }
  if (result.output.cookies.length + result.output.origins.length === 0) {
    throw new StatecraftError("AUTH_FAILED", `${file} holds no cookies and no storage.`, hint);
  }
  return { storageState: result.output as AuthState["storageState"], sessionStorage: {} };
}
