import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import type { BrowserContextOptions } from "playwright";
import * as v from "valibot";
import type { StoredKey } from "../shared/browser-keys.js";
import { StatecraftError } from "../shared/errors.js";
import { listProblems } from "../shared/schema-problems.js";
import { findDataFile } from "./data-files.js";

/** A signed-in browser's state. Only `statecraft login` writes one to disk. */
export interface AuthState {
  storageState: Exclude<BrowserContextOptions["storageState"], string | undefined>;
  /** Of the app's origin. Playwright's own format leaves it out. */
  sessionStorage: Record<string, string>;
  /** The CryptoKeys in that origin's IndexedDB, which it leaves out too. */
  keys?: StoredKey[];
  /** One more could not be read. */
  hasLostKey?: boolean;
  /** Where the credentials were typed, and the page that came of it. */
  form?: { url: string; landing: string };
  /** Digests, by name, of the environment's variables that the login's code read. */
  variables?: Record<string, string>;
}

const pair = { name: v.string(), value: v.string() };

const storageStateSchema = v.object({
  cookies: v.optional(v.array(v.looseObject(pair)), []),
  origins: v.optional(
    v.array(v.looseObject({ origin: v.string(), localStorage: v.optional(v.array(v.object(pair)), []) })),
    [],
  ),
  statecraft: v.optional(
    v.object({ version: v.literal(1), sessionStorage: v.record(v.string(), v.string()), keys: v.array(v.any()) }),
  ),
});

/** Playwright's format, with what that leaves out under a key of our own. */
export function formatStorageState({ storageState, sessionStorage, keys = [] }: AuthState): string {
  return JSON.stringify({ ...storageState, statecraft: { version: 1, sessionStorage, keys } });
}

export function readStorageState(folder: string, typed: string): AuthState {
  const file = findDataFile("The storage state", folder, typed);
  const hint = "Save it, as UTF-8, with `npx playwright codegen --save-storage=<file> <url>`.";
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new StatecraftError("AUTH_FAILED", `${file} is not UTF-8 text.`, hint);
  const text = new TextDecoder().decode(bytes);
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
  const { statecraft: own, ...storageState } = result.output;
  if (storageState.cookies.length + storageState.origins.length === 0 && !own) {
    throw new StatecraftError("AUTH_FAILED", `${file} holds no cookies and no storage.`, hint);
  }
  return {
    storageState: storageState as AuthState["storageState"],
    sessionStorage: own?.sessionStorage ?? {},
    keys: own?.keys ?? [],
  };
}
