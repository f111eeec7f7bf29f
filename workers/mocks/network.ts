// The adapters for requests that reach the network.
import { STATUS_CODES } from "node:http";
import type { BrowserContext, CDPSession, Request } from "playwright";
import type { PageRequest } from "../common/page-messages.js";
import type { ServerLink } from "../session/server-link.js";
import { escapeRegExp } from "./match.js";
import type { MockSet } from "./mock-set.js";

function toHeaderList(headers: Record<string, string>): { name: string; value: string }[] {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}

export function toPageRequest(request: Request): PageRequest {
  return {
    url: request.url(),
    method: request.method(),
    headers: request.headers(),
    body: request.postData() ?? undefined,
    type: request.resourceType(),
  };
}

/** Pauses only requests that could match or that name their cell to the server, and leaves the browser's cache on. */
export async function mockThroughProtocol(
  cdp: CDPSession,
  mocks: MockSet | undefined,
  server: ServerLink | undefined,
  origin: string,
): Promise<void> {
  const types = server ? (["Document", "Fetch", "XHR"] as const) : [];
  const patterns = [
    ...(mocks?.clues ?? []).map((clue) => ({ urlPattern: `*${clue}*` })),
    ...types.map((resourceType) => ({ urlPattern: `${origin}/*`, resourceType })),
  ];
  if (patterns.length === 0) return;
  cdp.on("Fetch.requestPaused", ({ requestId, request, resourceType }) => {
    const description = {
      url: request.url,
      method: request.method,
      headers: Object.fromEntries(new Headers(request.headers)),
      body: request.postData,
      type: resourceType.toLowerCase(),
    };
    const verdict = mocks?.answer(description) ?? "pass";
    if (verdict === "hold") return;
    // The browser adds it to this hop alone, so a redirect takes it nowhere.
    const ticket = server?.headerFor(description);
    const headers = ticket && [...toHeaderList(request.headers), ticket];
    const sent =
      verdict === "pass"
        ? cdp.send("Fetch.continueRequest", { requestId, headers })
        : verdict === "abort"
          ? cdp.send("Fetch.failRequest", { requestId, errorReason: "Failed" })
          : cdp.send("Fetch.fulfillRequest", {
              requestId,
              responseCode: verdict.status,
              responsePhrase: STATUS_CODES[verdict.status] ?? "Unknown",
              responseHeaders: toHeaderList(verdict.headers),
              body: verdict.body.toString("base64"),
            });
    // The page may have cancelled the request, or be gone.
    sent.catch(() => {});
  });
  await cdp.send("Fetch.enable", { patterns });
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
