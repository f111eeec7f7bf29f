import type { EventEmitter } from "node:events";
import type { BrowserContext, Request } from "playwright";
import { DETAILS_HEADER, type RequestDetails } from "../../common/bridged-request.js";

function amend(request: Request): void {
  const { [DETAILS_HEADER]: details, ...own } = request.headers();
  if (details === undefined) return;
  const { type = request.resourceType(), body } = JSON.parse(details) as RequestDetails;
  const [readHeaders, readBody] = [request.headers.bind(request), request.postDataBuffer.bind(request)];
  // A scenario's `fallback` may give it other headers, or another body.
  const postDataBuffer = (): Buffer | null => readBody() ?? (body === undefined ? null : Buffer.from(body, "base64"));
  Object.assign(request, {
    resourceType: () => type,
    headers: () => (DETAILS_HEADER in readHeaders() ? own : readHeaders()),
    postDataBuffer,
    postData: () => postDataBuffer()?.toString() ?? null,
  });
}

/** Gives each request what the bridge has sent along, before anybody else hears of it. */
export function amendRequests(context: BrowserContext): void {
  (context as unknown as EventEmitter).prependListener("request", amend);
}
