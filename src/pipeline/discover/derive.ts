// Pure: turns what a page requested into the mocks of a derived state, or the reason that it has no such state.
import type { Derivation } from "../../config/schema/derive.js";
import type { DerivedMock } from "../../config/schema/mocks.js";
import type { ProbedRequest } from "../../protocol/probe.js";

function failing(status: number, message: string): Partial<DerivedMock> {
  return { status, json: { message, error: message, errors: [{ message }] } };
}

function answerFor(derivation: Derivation, request: ProbedRequest): Partial<DerivedMock> | undefined {
  if (derivation === "unauthorized" && request.role === "session") return { live: { change: "anonymous" } };
  if (request.role !== "data") return { live: { change: "none" } };
  switch (derivation) {
    case "loading":
      return { pending: true };
    case "offline":
      return { abort: true };
    case "error":
      return failing(500, "Internal server error");
    case "unauthorized":
      return failing(401, "Unauthorized");
    case "empty":
      return request.hasList ? { live: { change: "empty" } } : undefined;
    case "long-content":
      return request.textPaths.length > 0 ? { live: { change: "lengthen", paths: request.textPaths } } : undefined;
  }
}

function whyNoData(requests: ProbedRequest[], serverReach: string): string {
  const start =
    requests.length > 0 ? "None of the page's requests counts as data." : "The page makes no data requests.";
  return `${start} Any data that it shows arrives with the HTML. ${serverReach}`.trim();
}

export function deriveMocks(
  derivation: Derivation,
  requests: ProbedRequest[],
  serverReach = "",
): DerivedMock[] | { reason: string } {
  if (!requests.some(({ role }) => role === "data")) return { reason: whyNoData(requests, serverReach) };
  // Those that stay real come first, so that /users/* cannot take /users/me.
  const mocks = requests
    .toSorted(
      (a, b) => Number(a.role === "data") - Number(b.role === "data") || Number(!a.operation) - Number(!b.operation),
    )
    .flatMap((request) => {
      const answer = answerFor(derivation, request);
      return answer ? { url: request.url, method: request.method, operation: request.operation, ...answer } : [];
    });
  if (mocks.some(({ live }) => live?.change !== "none")) return mocks;
  return {
    reason: derivation === "empty" ? "Its data has no list to empty." : "No text from its data is on the screen.",
  };
}

/** One entry for each endpoint, however often and at whichever viewport it was called. */
export function mergeRequests(requests: ProbedRequest[]): ProbedRequest[] {
  const merged = new Map<string, ProbedRequest>();
  for (const request of requests) {
    const key = [request.method, request.url, request.operation].join(" ");
    const known = merged.get(key) ?? request;
    const textPaths = [...new Set([...known.textPaths, ...request.textPaths])];
    merged.set(key, {
      ...(known.role === "data" ? known : request),
      isOnServer: known.isOnServer || request.isOnServer,
      isTooLarge: known.isTooLarge || request.isTooLarge,
      hasList: known.hasList || request.hasList,
      textPaths,
    });
  }
  return [...merged].toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([, request]) => request);
}
