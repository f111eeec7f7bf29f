import type { ConsoleMessage, Page } from "playwright";
import type { Config } from "../../src/config/schema/config.js";
import type { Theme } from "../../src/config/schema/themes.js";
import { emptyDiagnostics, type Diagnostics, type Failure, type FailureCode } from "../../src/report/schema.js";
import { LIMITS } from "../../src/shared/limits.js";
import { DROPPED_ERRORS_MARK } from "../common/page-messages.js";
import { isBlockedByUs, isCancellation, isLoadFailureMessage } from "../driver/network-errors.js";
import type { ServerLink } from "../network/adapters/server.js";
import type { Exchange } from "../network/log.js";
import type { Network } from "../network/network.js";
import { clip } from "../thread/running-job.js";
import { isOurHydrationWarning, isServerErrorEcho } from "./noise.js";

type Kind = "consoleErrors" | "pageErrors" | "failedRequests";

interface Excuses {
  isNoise: (text: string) => boolean;
  network: Network;
  server: ServerLink | undefined;
  /** Takes the error, and gives whether it follows from a request that was blocked. */
  isDueToBlock: (text: string) => boolean;
  theme: Theme;
  modeAttributes: string[];
}

function isOurDoing({ request, answeredBy }: Exchange, { mocks }: Network): boolean {
  return answeredBy === "mock" || answeredBy === "guard" || mocks.makesAnonymous(request);
}

function isExcused(
  message: ConsoleMessage,
  { isNoise, network, server, isDueToBlock, theme, modeAttributes }: Excuses,
): boolean {
  const text = message.text();
  const { url } = message.location();
  if (isNoise(clip(text)) || isNoise(url) || isOurHydrationWarning(text, theme, modeAttributes)) return true;
  if (server?.hasForcedFailure && (isServerErrorEcho(text) || isLoadFailureMessage(text, 500))) return true;
  if (!isLoadFailureMessage(text)) return isDueToBlock(text);
  // The browser asks for a favicon by itself, and only some builds do.
  return url.endsWith("/favicon.ico") || network.log.ownURLs.has(url) || isBlockedByUs(text) || wasForced(url, network);
}

function wasForced(url: string, network: Network): boolean {
  return network.log.exchanges.some((exchange) => exchange.request.url === url && isOurDoing(exchange, network));
}

/** Collects a page's errors, capped as they arrive. */
export class DiagnosticsLog {
  /** Of the first uncaught error. */
  firstStack: string | undefined;
  readonly #kept = emptyDiagnostics();
  readonly #dropped = { consoleErrors: 0, pageErrors: 0, failedRequests: 0 };

  constructor(page: Page, excuses: Excuses) {
    const { isNoise, network, server, isDueToBlock } = excuses;
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !isExcused(message, excuses)) this.#add("consoleErrors", clip(text));
      else if (text.startsWith(DROPPED_ERRORS_MARK)) this.#dropped.consoleErrors += Number(/\d{1,9}$/.exec(text) ?? 0);
    });
    page.on("pageerror", ({ name, message, stack = "" }) => {
      const text = clip(name ? `${name}: ${message}` : message);
      if (isNoise(text) || (server?.hasForcedFailure && isServerErrorEcho(text)) || isDueToBlock(text)) return;
      this.#add("pageErrors", text);
      this.firstStack ??= stack.replace(message, "").slice(0, 20_000);
    });
    network.log.on("end", ({ request: { url, method }, sender, error, answeredBy }) => {
      if (!error || isCancellation(error) || (sender !== "app" && sender !== "other frame")) return;
      if (answeredBy === "guard" || isNoise(url) || wasForced(url, network)) return;
      this.#add("failedRequests", { url: clip(url), method, errorText: error });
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
