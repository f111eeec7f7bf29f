import type { ConsoleMessage, Page } from "playwright";
import type { Config } from "../../src/config/schema/config.js";
import type { Theme } from "../../src/config/schema/themes.js";
import { emptyDiagnostics, type Diagnostics, type Failure, type FailureCode } from "../../src/report/schema.js";
import { LIMITS } from "../../src/shared/limits.js";
import { DROPPED_ERRORS_MARK } from "../common/page-messages.js";
import { isCancellation, isLoadFailureMessage } from "../driver/network-errors.js";
import type { MockSet } from "../mocks/mock-set.js";
import { clip } from "../thread/running-job.js";
import { isOurHydrationWarning, isServerErrorEcho } from "./noise.js";
import type { ServerLink } from "./server-link.js";
import type { WriteGuard } from "./write-guard.js";

type Kind = "consoleErrors" | "pageErrors" | "failedRequests";

interface Excuses {
  isNoise: (text: string) => boolean;
  mocks: MockSet;
  server: ServerLink | undefined;
  writes: WriteGuard | undefined;
  theme: Theme;
}

function isExcused(message: ConsoleMessage, { isNoise, mocks, server, writes, theme }: Excuses): boolean {
  const text = message.text();
  const { url } = message.location();
  // The browser asks for a favicon by itself, and only some builds do.
  const isOurDoing =
    isLoadFailureMessage(text) &&
    (mocks.causedFailureOf(url) || writes?.hasStopped(url) || url.endsWith("/favicon.ico"));
  const isEcho = Boolean(server?.hasForcedFailure) && (isServerErrorEcho(text) || isLoadFailureMessage(text, 500));
  return isOurDoing || isEcho || isNoise(clip(text)) || isNoise(url) || isOurHydrationWarning(text, theme);
}

/** Collects a page's errors, capped as they arrive. */
export class DiagnosticsLog {
  /** Of the first uncaught error. */
  firstStack: string | undefined;
  readonly #kept = emptyDiagnostics();
  readonly #dropped = { consoleErrors: 0, pageErrors: 0, failedRequests: 0 };

  constructor(page: Page, excuses: Excuses) {
    const { isNoise, mocks, server, writes } = excuses;
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !isExcused(message, excuses)) this.#add("consoleErrors", clip(text));
      else if (text.startsWith(DROPPED_ERRORS_MARK)) this.#dropped.consoleErrors += Number(/\d{1,9}$/.exec(text) ?? 0);
    });
    page.on("pageerror", ({ name, message, stack = "" }) => {
      const text = clip(name ? `${name}: ${message}` : message);
      if (isNoise(text) || writes?.explains(text) || (server?.hasForcedFailure && isServerErrorEcho(text))) return;
      this.#add("pageErrors", text);
      this.firstStack ??= stack.replace(message, "").slice(0, 20_000);
    });
    page.on("requestfailed", (request) => {
      const errorText = request.failure()?.errorText ?? "failed";
      if (isCancellation(errorText)) return;
      if (mocks.causedFailureOf(request.url()) || writes?.hasStopped(request.url()) || isNoise(request.url())) return;
      this.#add("failedRequests", { url: clip(request.url()), method: request.method(), errorText });
    });
  }

  noteDialog(text: string): void {
    const dialogs = (this.#kept.dialogs ??= []);
    if (dialogs.length < LIMITS.diagnostics && !dialogs.includes(clip(text))) dialogs.push(clip(text));
  }

  get dialogs(): string[] {
    return this.#kept.dialogs ?? [];
  }

  snapshot(navigationStatus: number | null): Diagnostics {
    const hasDropped = Object.values(this.#dropped).some((count) => count > 0);
    return structuredClone({ ...this.#kept, navigationStatus, ...(hasDropped && { dropped: this.#dropped }) });
  }

  #add<K extends Kind>(kind: K, entry: Diagnostics[K][number]): void {
    const list: unknown[] = this.#kept[kind];
    if (list.length < LIMITS.diagnostics) list.push(entry);
    else this.#dropped[kind]++;
  }
}

export function diagnosticFailures(diagnostics: Diagnostics, failOn: Config["failOn"]): Failure[] {
  function summarize(code: FailureCode, kind: Kind, [first, ...rest]: string[]): Failure[] {
    if (first === undefined) return [];
    const more = rest.length + (diagnostics.dropped?.[kind] ?? 0);
    return [{ code, message: more > 0 ? `${first} (and ${more} more)` : first }];
  }
  const requests = diagnostics.failedRequests.map(
    ({ method, url, errorText }) => `${method} ${url} failed: ${errorText}`,
  );
  return [
    ...summarize("PAGE_ERROR", "pageErrors", failOn.pageError ? diagnostics.pageErrors : []),
    ...summarize("CONSOLE_ERROR", "consoleErrors", failOn.consoleError ? diagnostics.consoleErrors : []),
    ...summarize("FAILED_REQUEST", "failedRequests", failOn.failedRequest ? requests : []),
  ];
}
