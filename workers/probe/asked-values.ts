// Pure: the values that a request asks by. An answer that only repeats them is not where the page got them.
import { unescape } from "node:querystring";
import type { PageRequest } from "../common/page-messages.js";
import { splitRequest } from "../mocks/codecs/all.js";
import type { Call } from "../mocks/codecs/codec.js";
import type { ReadExchange } from "./exchanges.js";

/** A shorter body is a question, even if its answer is shorter still. */
const LEAST_SAVED_LENGTH = 30;

function tokensOf({ url, body = "" }: PageRequest): string[] {
  const { pathname, search } = new URL(url);
  return `${pathname}${search}&${body.slice(0, 2000)}`
    .split(/[/?&=]/)
    .flatMap((part) => [unescape(part), ...unescape(part).split(/["+]/)]);
}

/** A batch's address holds the names and inputs of all its calls, and one call asks only by its own. */
export function tokensOfCall(request: PageRequest, { operation = "", input }: Call): string[] {
  const isBatched = splitRequest(request).calls.length > 1;
  const url = isBatched ? `${new URL(request.url).origin}/${encodeURIComponent(operation)}` : request.url;
  return tokensOf({ ...request, url, body: input });
}

/** Its body has the page's texts in order to store them, and not to ask by them. */
function isSaving({ request, texts }: ReadExchange): boolean {
  const isWrite = splitRequest(request).calls.some(({ access }) => access === "write");
  return isWrite || (request.body ?? "").length >= Math.max(LEAST_SAVED_LENGTH, texts.join("").length);
}

export function valuesAskedBy(exchange: ReadExchange): string[] {
  return tokensOf(isSaving(exchange) ? { ...exchange.request, body: "" } : exchange.request);
}
