// `statecraft-ui/playwright`. It is CommonJS, which both kinds of test file can load, and loads the rest when it is called.
import type { StatecraftChecks } from "../config/types/checks.js" with { "resolution-mode": "import" };

/** A page of any version of Playwright. */
interface AnyPage {
  mainFrame(): unknown;
  context(): unknown;
}

export interface FindingsOptions {
  /** "fail" fails the test, and "warn" only adds an annotation. Default: "fail", apart from `a11y` and `stuck-loading`, which are off. */
  checks?: StatecraftChecks | undefined;
  /** CSS selectors of elements that the checks leave alone, with their descendants. */
  exempt?: string[] | undefined;
  /** How long a page with findings may go on changing, in milliseconds. Default: that of `expect`. */
  timeout?: number | undefined;
}

export interface ForceOptions {
  /** Corrects which requests the state changes, by path, glob or URL. */
  data?: { include?: string[] | undefined; exclude?: string[] | undefined } | undefined;
}

export type ForcedState = "loading" | "empty" | "error" | "long-content" | "offline" | "unauthorized";

interface MatcherResult {
  pass: boolean;
  message(): string;
}

/** Reloads the page in a state that is derived from its data requests. From then on, only reads leave its context. */
export async function forceState(page: AnyPage, state: ForcedState, options: ForceOptions = {}): Promise<void> {
  await (await import("./force-state.js")).forceState(page, state, options);
}

export const matchers = {
  /** Runs the checks on the page as it is. */
  async toHaveNoFindings(this: object, page: AnyPage, options: FindingsOptions = {}): Promise<MatcherResult> {
    return (await import("./matcher.js")).toHaveNoFindings(page, {
      timeout: (this as FindingsOptions).timeout,
      ...options,
    });
  },
};
