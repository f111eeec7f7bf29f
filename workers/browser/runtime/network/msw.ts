// MSW's service worker hands each request to a handler in the page, which may wait on a timer or never answer.
import { realNow } from "../native.js";
import { untilTimeout } from "../time/outlook.js";
import { isRunningAhead } from "../time/pace.js";
import { passTime } from "../time/run-ahead.js";

/** A handler that waits longer means to show the page loading. */
const LONGEST_DELAY_MS = 5000;
/** For a handler that is only slow. */
const ANSWER_MS = 500;

const unanswered = new Set<{ url: string; since: number }>();

export function watchMswHandlers(container: ServiceWorkerContainer): void {
  container.addEventListener("message", ({ data, ports: [port] }) => {
    const { type, payload } = (data ?? {}) as { type?: unknown; payload?: { url?: unknown } };
    if (type !== "REQUEST" || !port || typeof payload?.url !== "string") return;
    const request = { url: payload.url, since: realNow() };
    const answer = port.postMessage.bind(port) as (...values: unknown[]) => void;
    unanswered.add(request);
    port.postMessage = (...values: unknown[]): void => {
      unanswered.delete(request);
      answer(...values);
    };
  });
}

/** Steps the clock past the handlers' delays, and gives the addresses that will get no answer. */
export function findHeldByMsw(): string[] {
  const now = realNow();
  const wait = unanswered.size > 0 ? untilTimeout(LONGEST_DELAY_MS) : undefined;
  if (wait !== undefined) {
    if (!isRunningAhead) void passTime(wait);
    for (const each of unanswered) each.since = now;
  }
  return [...unanswered].filter(({ since }) => now - since > ANSWER_MS).map(({ url }) => url);
}
