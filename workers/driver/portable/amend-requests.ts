// A route may get a request before any listener does, so it is their class that learns to read what the bridge sends along.
import type { BrowserContext, Request } from "playwright";
import { DETAILS_HEADER, type RequestDetails } from "../../common/bridged-request.js";

const known = new WeakMap<Request, RequestDetails>();
let isAmended = false;

function amendClassOf(first: Request): void {
  if (isAmended) return;
  isAmended = true;
  const prototype = Object.getPrototypeOf(first) as Request;
  // oxlint-disable-next-line typescript/unbound-method
  const { headers, resourceType, postDataBuffer, postData } = prototype;
  /** Kept, since a scenario's `fallback` may give the request other headers. */
  function detailsOf(request: Request): RequestDetails {
    if (!known.has(request))
      known.set(request, JSON.parse(headers.call(request)[DETAILS_HEADER] ?? "{}") as RequestDetails);
    return known.get(request) as RequestDetails;
  }
  function bodyOf(request: Request): Buffer | null {
    const { body } = detailsOf(request);
    return body === undefined ? null : Buffer.from(body, "base64");
  }
  const amended: Partial<Request> & ThisType<Request> = {
    headers(): Record<string, string> {
      detailsOf(this);
      const { [DETAILS_HEADER]: _details, ...own } = headers.call(this);
      return own;
    },
    resourceType(): string {
      return detailsOf(this).type ?? resourceType.call(this);
    },
    postDataBuffer(): Buffer | null {
      return postDataBuffer.call(this) ?? bodyOf(this);
    },
    postData(): string | null {
      return postData.call(this) ?? bodyOf(this)?.toString() ?? null;
    },
  };
  Object.assign(prototype, amended);
}

/** A context's first request is for a document, which has nothing to amend. */
export function amendRequests(context: BrowserContext): void {
  context.once("request", amendClassOf);
}
