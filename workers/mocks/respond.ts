// Pure: how a reply gets past the browser's cross-origin rules.
import type { PageRequest } from "../common/page-messages.js";
import type { Reply } from "../driver/intercept.js";

export function isPreflight({ method, headers }: PageRequest): boolean {
  return method === "OPTIONS" && "access-control-request-method" in headers;
}

/** Names the origin and the headers, since a request with credentials accepts no wildcard. */
export function withCors<T extends Reply>(reply: T, { headers }: PageRequest): T {
  const cors = headers.origin && {
    "access-control-allow-origin": headers.origin,
    "access-control-allow-credentials": "true",
    "access-control-expose-headers": Object.keys(reply.headers).join(", "),
  };
  const body = [204, 205, 304].includes(reply.status) ? Buffer.alloc(0) : reply.body;
  return { ...reply, body, headers: { "cache-control": "no-store", ...cors, ...reply.headers } };
}

export function preflightReply(request: PageRequest): Reply {
  const headers = {
    "access-control-allow-methods": request.headers["access-control-request-method"] ?? "",
    "access-control-allow-headers": request.headers["access-control-request-headers"] ?? "",
  };
  return withCors({ status: 204, headers, body: Buffer.alloc(0) }, request);
}
