import { STATUS_CODES } from "node:http";
import type { PageRequest } from "../common/page-messages.js";
import type { Channel } from "./children.js";

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** What to do with a paused request. Added headers go on this hop alone, so a redirect takes them nowhere. */
export type Interception = "hold" | "abort" | Reply | { passWith: Record<string, string> | undefined };

export interface RequestPattern {
  /** `*` stands for anything. */
  url: string;
  /** Only documents and the page's data requests. */
  skipsAssets?: boolean;
}

function toHeaderList(headers: Record<string, string>): { name: string; value: string }[] {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}

/** Not through `Headers`, which refuses a value outside Latin-1, as a cookie may have. */
function lowercaseNames(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function carryOut(
  cdp: Channel,
  requestId: string,
  sent: Record<string, string>,
  action: Exclude<Interception, "hold">,
): Promise<unknown> {
  if (action === "abort") return cdp.send("Fetch.failRequest", { requestId, errorReason: "Failed" });
  if ("passWith" in action) {
    const headers = action.passWith && [...toHeaderList(sent), ...toHeaderList(action.passWith)];
    return cdp.send("Fetch.continueRequest", { requestId, headers });
  }
  return cdp.send("Fetch.fulfillRequest", {
    requestId,
    responseCode: action.status,
    responsePhrase: STATUS_CODES[action.status] ?? "Unknown",
    responseHeaders: toHeaderList(action.headers),
    body: action.body.toString("base64"),
  });
}

/** Pauses only the requests that match a pattern, and unlike Playwright's routes leaves the browser's cache on. */
export async function interceptRequests(
  cdp: Channel,
  patterns: RequestPattern[],
  decide: (request: PageRequest) => Interception,
): Promise<void> {
  if (patterns.length === 0) return;
  cdp.on("Fetch.requestPaused", ({ requestId, request, resourceType }) => {
    const action = decide({
      url: request.url,
      method: request.method,
      headers: lowercaseNames(request.headers),
      body: request.postData,
      type: resourceType.toLowerCase(),
    });
    // The page may have cancelled the request, or be gone.
    if (action !== "hold") carryOut(cdp, requestId, request.headers, action).catch(() => {});
  });
  await cdp.send("Fetch.enable", {
    patterns: patterns.flatMap(({ url: urlPattern, skipsAssets }) =>
      skipsAssets
        ? (["Document", "Fetch", "XHR"] as const).map((resourceType) => ({ urlPattern, resourceType }))
        : [{ urlPattern }],
    ),
  });
}
