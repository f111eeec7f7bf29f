import { STATUS_CODES } from "node:http";
import type { Interception, PausedRequest, Reply } from "../driver.js";
import type { Channel } from "./children.js";

/** Every type of request that can have another method than GET. */
const SENDING_TYPES = ["Document", "Fetch", "XHR", "Ping", "CSPViolationReport", "Other"] as const;

/** Several values of one header, such as cookies, stand on lines of their own. */
function toHeaderList(headers: Record<string, string>): { name: string; value: string }[] {
  return Object.entries(headers).flatMap(([name, values]) => values.split("\n").map((value) => ({ name, value })));
}

/** Not through `Headers`, which refuses a value outside Latin-1, as a cookie may have. */
function lowercaseNames(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

async function carryOut(cdp: Channel, requestId: string, sent: Reply["headers"], action: Interception): Promise<void> {
  if (action === "hold") return;
  if (typeof action === "string")
    await cdp.send("Fetch.failRequest", { requestId, errorReason: action === "block" ? "BlockedByClient" : "Failed" });
  else if ("passWith" in action) {
    const headers = action.passWith && toHeaderList({ ...sent, ...action.passWith });
    await cdp.send("Fetch.continueRequest", { requestId, headers });
  } else
    await cdp.send("Fetch.fulfillRequest", {
      requestId,
      responseCode: action.status,
      responsePhrase: STATUS_CODES[action.status] ?? "Unknown",
      responseHeaders: toHeaderList(action.headers),
      body: action.body.toString("base64"),
    });
}

/** Pauses no script, style, font or image. In `urlPattern`, `*` stands for anything. */
export async function interceptRequests(
  cdp: Channel,
  decide: (paused: PausedRequest) => Interception | Promise<Interception>,
  urlPattern = "*",
): Promise<void> {
  cdp.on("Fetch.requestPaused", ({ requestId, networkId, resourceType, request: sent }) => {
    const { url, method, headers, postDataEntries } = sent;
    const parts = postDataEntries?.map(({ bytes = "" }) => Buffer.from(bytes, "base64"));
    const body = parts && Buffer.concat(parts).toString();
    const request = { url, method, headers: lowercaseNames(headers), body, type: resourceType.toLowerCase() };
    Promise.resolve(decide({ request, isOrphan: networkId === undefined }))
      .then((action) => carryOut(cdp, requestId, headers, action))
      // The page may have cancelled the request, or be gone.
      .catch(() => {});
  });
  await cdp.send("Fetch.enable", { patterns: SENDING_TYPES.map((resourceType) => ({ urlPattern, resourceType })) });
}
