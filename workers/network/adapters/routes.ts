// The adapter for a route on the context. It comes after a scenario's own routes, and alone covers pop-ups.
import type { BrowserContext, Route } from "playwright";
import type { Verdict } from "../../mocks/replies.js";
import { toPageRequest } from "../log.js";
import type { Network } from "../network.js";
import type { Tagger } from "./protocol.js";

export function carryOut(route: Route, verdict: Verdict, send = (): Promise<void> => route.continue()): Promise<void> {
  if (verdict === "send") return send();
  if (verdict === "hold") return Promise.resolve();
  return typeof verdict === "object"
    ? route.fulfill(verdict)
    : route.abort(verdict === "block" ? "blockedbyclient" : "failed");
}

/** Call it before any other route is added. Playwright then answers every preflight itself. */
export async function adaptRoutes(context: BrowserContext, network: Network, tag?: Tagger): Promise<void> {
  await context.route(/^(?=.)/, (route, source) => {
    const exchange = network.log.of(source);
    // A scenario's `fallback` may have changed it.
    if (network.hasScenarioRoutes) Object.assign(exchange, { request: toPageRequest(source), access: undefined });
    const added = tag?.(exchange.request);
    const send = (): Promise<void> => route.continue(added && { headers: { ...source.headers(), ...added } });
    // It fails only if the page is gone.
    (exchange.request.type === "websocket" ? network.decideOnSocket(exchange) : network.decide(exchange))
      .then((verdict) => carryOut(route, verdict, send))
      .catch(() => {});
  });
}
