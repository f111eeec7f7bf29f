// Firefox tells of a request as a success, although it has kept the answer from the page, as CORS makes it do.
import type { Page } from "playwright";
import { REQUEST_FAILED_MARK } from "../common/page-messages.js";
import { REFUSED_ANSWER } from "../driver/network-errors.js";
import type { Exchange, NetworkLog } from "../network/log.js";

export function noteRefusedAnswers(page: Page, log: NetworkLog): void {
  const failing = new WeakSet<Exchange>();
  function fail(exchange: Exchange): void {
    if (!failing.delete(exchange) || exchange.error) return;
    log.end(Object.assign(exchange, { status: undefined }), REFUSED_ANSWER);
  }
  page.on("console", (message) => {
    if (!message.text().startsWith(REQUEST_FAILED_MARK)) return;
    const url = message.text().slice(REQUEST_FAILED_MARK.length);
    const exchange = log.exchanges.findLast(({ request }) => request.url === url);
    if (exchange?.answeredBy !== "server") return;
    failing.add(exchange);
    if (!exchange.isOpen) fail(exchange);
  });
  // Once the other listeners have heard of its end.
  log.on("end", (exchange) => queueMicrotask(() => fail(exchange)));
}
