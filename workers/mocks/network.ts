// The adapters for requests that reach the network.
import { STATUS_CODES } from "node:http";
import type { BrowserContext, CDPSession, Request } from "playwright";
import { escapeRegExp, type PageRequest } from "./match.js";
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

/** Pauses only requests that could match, and leaves the browser's cache on. */
export async function mockThroughProtocol(cdp: CDPSession, mocks: MockSet): Promise<void> {
  cdp.on("Fetch.requestPaused", ({ requestId, request, resourceType }) => {
    const verdict = mocks.answer({
      url: request.url,
      method: request.method,
      headers: Object.fromEntries(new Headers(request.headers)),
      body: request.postData,
      type: resourceType.toLowerCase(),
    });
    if (verdict === "hold") return;
    const sent =
      verdict === "pass"
        ? cdp.send("Fetch.continueRequest", { requestId })
        : verdict === "abort"
          ? cdp.send("Fetch.failRequest", { requestId, errorReason: "Failed" })
          : cdp.send("Fetch.fulfillRequest", {
              requestId,
              responseCode: verdict.status,
              responsePhrase: STATUS_CODES[verdict.status] ?? "Unknown",
              responseHeaders: Object.entries(verdict.headers).map(([name, value]) => ({ name, value })),
              body: verdict.body.toString("base64"),
            });
    // The page may have cancelled the request, or be gone.
    sent.catch(() => {});
  });
  await cdp.send("Fetch.enable", { patterns: mocks.clues.map((clue) => ({ urlPattern: `*${clue}*` })) });
}

/** Slower, but a scenario's own routes come first here. The protocol would ask us before Playwright. */
export async function mockBehindRoutes(context: BrowserContext, mocks: MockSet): Promise<void> {
  await context.route(new RegExp(mocks.clues.map(escapeRegExp).join("|")), (route, request) => {
    const verdict = mocks.answer(toPageRequest(request));
    if (verdict === "hold") return;
    (verdict === "pass" ? route.fallback() : verdict === "abort" ? route.abort() : route.fulfill(verdict)).catch(
      () => {},
    );
  });
}
