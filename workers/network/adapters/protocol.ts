// The adapter for Chromium's own interception, which is asked before any route. Playwright lets a request pass its
// routes unseen if the page or the frame that sent it is going, so a possible write is stopped here.
import type { PageRequest } from "../../common/page-messages.js";
import type { Interception, Internals, PausedRequest } from "../../driver/driver.js";
import type { Network } from "../network.js";

/** Gives the headers to add to a request that goes out. */
export type Tagger = (request: PageRequest) => Record<string, string> | undefined;

export function adaptProtocol(driver: Internals, network: Network, tag: Tagger | undefined): Promise<void> | undefined {
  const { log } = network;

  async function decide({ request, isOrphan, isFromServiceWorker }: PausedRequest): Promise<Interception> {
    const passOn = { passWith: tag?.(request) };
    const access = network.accessOf(request);
    const isSent = network.rulingOn(access) === "send";
    if (isSent && !(isOrphan && network.replayer?.sources.of({ request, sender: "app" }) === "data")) return passOn;
    if (isOrphan) return "block";
    // A scenario's route may mean to answer it. The route behind those has the last word.
    if (network.hasScenarioRoutes || network.isPartOfLogin) return passOn;
    const exchange = log.start(request, isFromServiceWorker ? "service worker" : "app", { access });
    const verdict = await network.decide(exchange);
    if (typeof verdict === "object") log.answer(exchange, { ...verdict, body: Promise.resolve(verdict.body) });
    if (verdict !== "hold") log.end(exchange);
    return verdict === "send" ? passOn : verdict;
  }

  return network.isGuarded || network.replayer || tag ? driver.intercept(decide) : undefined;
}
