// The adapter for a scenario's own code, which can answer a request, change it, or send one from outside the page.
import type { BrowserContext, Page, Route } from "playwright";
import type { PageRequest } from "../../common/page-messages.js";
import { toPageRequest } from "../log.js";
import { optionsOf, sendTrustingLoopback } from "../loopback-requests.js";
import type { Network } from "../network.js";
import type { OwnRead } from "../own-reads.js";
import { asApiResponse, changed, replyIn, type Changes } from "./hook-requests.js";
import { carryOut } from "./routes.js";

type Handler = Parameters<Page["route"]>[1];
type OnFetched = (request: PageRequest, answer: OwnRead) => void;

/** A handler that is still thinking after this long is holding its request, as one that has returned is. */
const HOLD_AFTER_MS = 1000;
/** What these show the page cannot be watched. */
const FAKES = ["addInitScript", "routeWebSocket", "routeFromHAR"];
const CLOCK_FAKES = ["install", "fastForward", "pauseAt", "runFor", "setFixedTime", "setSystemTime"];

function watch(handler: Handler, context: BrowserContext, network: Network, onFetched: OnFetched): Handler {
  const api = context.request;
  return async (route, source) => {
    const exchange = network.log.of(source);
    let isAnswered = false;
    function noteAnswer(isFalse: boolean): void {
      [isAnswered, exchange.isHeld] = [true, false];
      if (exchange.answeredBy === "scenario") exchange.answeredBy = "server";
      if (isFalse) network.endHonesty();
    }
    const asksForOther = ({ url, method, postData }: Changes = {}): boolean => Boolean(url ?? method ?? postData);
    const guard = (changes: Changes = {}): ReturnType<Network["guard"]> =>
      network.guard(Object.assign(exchange, { request: changed(toPageRequest(source), changes), access: undefined }));
    const watched: Partial<Route> = {
      abort(reason) {
        noteAnswer(true);
        exchange.answeredBy = "scenario";
        return route.abort(reason);
      },
      fulfill(reply = {}) {
        noteAnswer(true);
        Object.assign(exchange, { answeredBy: "scenario", isRelayed: reply.response && reply.status === undefined });
        return route.fulfill(reply);
      },
      fallback(changes) {
        noteAnswer(asksForOther(changes));
        return route.fallback(changes);
      },
      async continue(changes) {
        noteAnswer(asksForOther(changes));
        return carryOut(route, await guard(changes), () => route.continue(changes));
      },
      async fetch(changes = {}) {
        if (asksForOther(changes)) network.endHonesty();
        const verdict = await guard(changes);
        if (typeof verdict === "object" && exchange.isReplayed)
          return asApiResponse(verdict, exchange.request.url, context);
        if (verdict !== "send") {
          // The handler waits for the server's own answer, so it goes no further, and the page is told.
          noteAnswer(true);
          if (exchange.answeredBy === "memory") network.noteBlocked(exchange);
          await route.abort("blockedbyclient");
          return new Promise(() => {});
        }
        const { url = source.url(), postData, ...given } = changes;
        const options = {
          ...optionsOf(source),
          ...given,
          ...(postData !== undefined && { data: postData as unknown }),
        };
        const response = await sendTrustingLoopback(api, url, options, (more) => route.fetch({ ...changes, ...more }));
        const answer = await replyIn(response);
        onFetched(exchange.request, answer);
        network.noteHookRequest(exchange.request, answer);
        return response;
      },
    };
    function noteHold(): void {
      if (isAnswered) return;
      Object.assign(exchange, { answeredBy: "scenario", isHeld: true });
      network.endHonesty();
    }
    setTimeout(noteHold, HOLD_AFTER_MS);
    await handler(Object.assign(Object.create(route) as Route, watched), source);
    noteHold();
  };
}

function watchRoutes(target: Page | BrowserContext, network: Network, onFetched: OnFetched): void {
  const watched = new WeakMap<Handler, Handler>();
  const patterns: Parameters<Page["route"]>[0][] = [];
  const route = target.route.bind(target);
  const unroute = target.unroute.bind(target);
  target.route = (url, handler, options) => {
    const wrapper =
      watched.get(handler) ?? watch(handler, "context" in target ? target.context() : target, network, onFetched);
    watched.set(handler, wrapper);
    patterns.push(url);
    network.hasScenarioRoutes = true;
    return route(url, wrapper, options);
  };
  target.unroute = (url, handler) => unroute(url, handler && watched.get(handler));
  // Our own route has to stay.
  target.unrouteAll = async () => {
    await Promise.all(patterns.splice(0).map((url) => unroute(url)));
  };
}

function replaceFakes(page: Page, more: string[], replace: (call: () => unknown) => unknown): void {
  const owners = [page, page.context()].map((owner) => [owner, [...FAKES, ...more]] as const);
  for (const [owner, names] of [...owners, [page.clock, CLOCK_FAKES] as const])
    for (const name of names) {
      const fake = Reflect.get(owner, name) as (...values: unknown[]) => unknown;
      Reflect.set(owner, name, (...values: unknown[]) => replace(() => fake.apply(owner, values)));
    }
}

export function adaptScenario(page: Page, network: Network, onFetched: OnFetched): void {
  for (const target of [page, page.context()]) watchRoutes(target, network, onFetched);
  replaceFakes(page, [], (call) => (network.endHonesty(), call()));
}

/** For an honest visit, which takes a scenario's cookies and headers, and none of its fakes. */
export function disarmScenario(page: Page): void {
  replaceFakes(page, ["route"], async () => ({ dispose: async () => {} }));
}
