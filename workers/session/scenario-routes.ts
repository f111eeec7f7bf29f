import type { APIResponse, BrowserContext, Page, Route } from "playwright";
import type { InputLog } from "../inputs/input-log.js";
import { toPageRequest } from "../mocks/network.js";
import type { OutageLog } from "./outages.js";
import type { RequestLog } from "./requests.js";
import type { WriteGuard } from "./write-guard.js";

type Handler = Parameters<Page["route"]>[1];

/** A handler that is still thinking after this long is holding its request, as one that has returned is. */
const HOLD_AFTER_MS = 1000;

interface Watchers {
  requests: RequestLog;
  outages: OutageLog;
  inputs: InputLog;
  /** What the scenario lets go on must still pass the guard against writes. */
  writes: WriteGuard | undefined;
}

function watch(handler: Handler, { requests, outages, inputs, writes }: Watchers): Handler {
  return async (route, request) => {
    let isAnswered = false;
    for (const method of ["abort", "continue", "fallback", "fulfill"] as const) {
      const answer = route[writes && method === "continue" ? "fallback" : method].bind(route) as (
        options: unknown,
      ) => Promise<void>;
      (route as Record<keyof Route, unknown>)[method] = (options: unknown): Promise<void> => {
        isAnswered = true;
        // A real response that the scenario only hands on is still the server's.
        const { response, status } = (options ?? {}) as { response?: unknown; status?: number };
        const isOwnAnswer = method === "abort" || (method === "fulfill" && (!response || status !== undefined));
        if (isOwnAnswer) outages.noteScenarioAnswer(request);
        if (method === "abort" || method === "fulfill") inputs.noteScenarioAnswer(request);
        requests.setHeldByScenario(request, false);
        return answer(options);
      };
    }
    const fetch = route.fetch.bind(route);
    route.fetch = async (options = {}): Promise<APIResponse> => {
      const { url = request.url(), headers = request.headers(), method = request.method() } = options;
      writes?.assertHookMaySend({ ...toPageRequest(request), url, method });
      const response = await fetch(options);
      inputs.noteFetched(url, response, headers, method);
      return response;
    };
    const noteHold = (): void => requests.setHeldByScenario(request, !isAnswered);
    setTimeout(noteHold, HOLD_AFTER_MS);
    await handler(route, request);
    noteHold();
  };
}

/** Tells a request that a scenario holds or fails on purpose from one that a server is slow to answer, or fails. */
export function watchScenarioRoutes(target: Page | BrowserContext, watchers: Watchers): void {
  const watched = new WeakMap<Handler, Handler>();
  const route = target.route.bind(target);
  const unroute = target.unroute.bind(target);
  target.route = (url, handler, options) => {
    const wrapper = watched.get(handler) ?? watch(handler, watchers);
    watched.set(handler, wrapper);
    return route(url, wrapper, options);
  };
  target.unroute = (url, handler) => unroute(url, handler && watched.get(handler));
}
