import type { BrowserContextOptions } from "playwright";
import * as v from "valibot";
import { closedObject } from "../../shared/schema-problems.js";
import { textSchema } from "./fields.js";
import type { ScenarioContext } from "./scenario.js";

export const authSchema = v.pipe(
  closedObject({
    /** A module whose default export signs in. It runs once a scan. */
    setup: v.optional(textSchema),
    /** A file that Playwright's storageState() wrote. */
    storageState: v.optional(textSchema),
  }),
  v.check(
    ({ setup, storageState }) => Boolean(setup) !== Boolean(storageState),
    "expected either setup or storageState.",
  ),
);

/** The default export of an `auth.setup` module. */
export type StatecraftLogin = (context: Pick<ScenarioContext, "page" | "context">) => unknown;

/** A signed-in browser's state. It lives in memory only. */
export interface AuthState {
  storageState: Exclude<BrowserContextOptions["storageState"], string | undefined>;
  /** Of the app's origin. Playwright's own format leaves it out. */
  sessionStorage: Record<string, string>;
}
