// The adapters for requests that reach the network.
import type { BrowserContext, Request } from "playwright";
import type { PageRequest } from "../common/page-messages.js";
import type { Driver } from "../driver/driver.js";
import { escapeRegExp } from "./match.js";
import type { MockSet } from "./mock-set.js";

export function toPageRequest(request: Request): PageRequest {
  return {
    url: request.url(),
    method: request.method(),
    headers: request.headers(),
    body: request.postData() ?? undefined,
    type: request.resourceType(),
  };
}

/** Adds headers to the documents and data requests that go to one origin. */
export interface RequestTagger {
  origin: string;
  headersFor(request: PageRequest): Record<string, string> | undefined;
}

export function mockThroughDriver(
  driver: Driver,
  mocks: MockSet | undefined,
  tagger: RequestTagger | undefined,
): Promise<void> {
  const patterns = [
    ...(mocks?.clues ?? []).map((clue) => ({ url: `*${clue}*` })),
    ...(tagger ? [{ url: `${tagger.origin}/*`, skipsAssets: true }] : []),
  ];
  return driver.intercept(patterns, (request) => {
    const verdict = mocks?.answer(request) ?? "pass";
    return verdict === "pass" ? { passWith: tagger?.headersFor(request) } : verdict;
  });
}

/** Slower, but a scenario's own routes come first here. The driver would ask us before Playwright. */
export async function mockBehindRoutes(context: BrowserContext, mocks: MockSet): Promise<void> {
  await context.route(new RegExp(mocks.clues.map(escapeRegExp).join("|")), (route, request) => {
    const verdict = mocks.answer(toPageRequest(request));
    if (verdict === "hold") return;
    (verdict === "pass" ? route.fallback() : verdict === "abort" ? route.abort() : route.fulfill(verdict)).catch(
      () => {},
    );
  });
}
