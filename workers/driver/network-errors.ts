// How the browsers word what goes wrong on the network.

export const REFUSED_ANSWER = "the browser kept the answer from the page, as CORS does";

export function networkErrorIn(text: string): string | undefined {
  return /net::\w+|\b(NS|SEC|SSL|MOZILLA_PKIX)_ERROR_\w+/.exec(text)?.[0];
}

export function isRefusedCertificate(text: string): boolean {
  return /net::ERR_CERT|(SEC|SSL|MOZILLA_PKIX)_ERROR_/.test(text);
}

export function isLostConnection(text: string): boolean {
  return /ERR_(CONNECTION_|EMPTY_RESPONSE|INCOMPLETE_CHUNKED|CONTENT_LENGTH_MISMATCH|SOCKET_NOT_CONNECTED)|NS_ERROR_(CONNECTION_REFUSED|NET_)/.test(
    text,
  );
}

/** The page cancelled the request, as routers do with prefetches and data libraries with stale queries. */
export function isCancellation(errorText: string): boolean {
  return /^(net::ERR_ABORTED|NS_BINDING_ABORTED|.*cancelled)$/.test(errorText);
}

export function isBlockedByUs(text: string): boolean {
  return text.includes("net::ERR_BLOCKED_BY_CLIENT");
}

/** The console error that the browser itself logs for a failed request, or for one with this status. */
export function isLoadFailureMessage(text: string, status?: number): boolean {
  return text.startsWith("Failed to load resource") && (status === undefined || text.includes(` status of ${status}`));
}
