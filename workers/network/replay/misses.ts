// Pure: what a cell says of a request that its recording lacks.
import { moveOrigin, OWN_ORIGIN, type Sent } from "../../../src/recording/model.js";
import { valuesOf } from "../../../src/recording/request-values.js";
import { isPlainPair } from "../../../src/report/commands.js";
import { withoutQuery } from "../../../src/shared/urls.js";
import { SEND_MESSAGE } from "../../common/page-messages.js";
import { operationsOf } from "../../mocks/codecs/all.js";
import type { Found } from "./shelf.js";

const PLACES_TOLD = 3;
const ADDRESS_LENGTH = 400;

function nameOf(request: Sent, origin: string): string {
  const url = moveOrigin(request.url, OWN_ORIGIN, origin).slice(0, ADDRESS_LENGTH);
  const operations = operationsOf({ ...request, body: request.body?.text }).filter((name) => !url.includes(name));
  const isSocket = request.type === "websocket";
  const verb = !isSocket ? request.method : request.method === SEND_MESSAGE ? "a message to" : "the socket";
  return [verb, isSocket ? url.replace(/^http/, "ws") : url, ...operations].join(" ");
}

/** A report keeps no query's values, so the plain ones are told here. */
function describePlace(place: string, requests: Sent[]): string {
  const name = place.replace(/^(query|body)\//, "").replaceAll("/", ".");
  const [was, is] = requests.map((request) => valuesOf(request).get(place));
  if (was === undefined || is === undefined)
    return was === is ? name : `${name} (${was === undefined ? "new" : "no longer sent"})`;
  const isPlain = (value: string): boolean =>
    isPlainPair(name, value) || /^(\d{4}-\d\d-\d\d[\dT:.Z+-]*|\{\{now[^}]*\}\})$/.test(value);
  return [was, is].every(isPlain) ? `${name} (${is}, not ${was})` : name;
}

export function describeMiss(asked: Sent, nearest: Found | undefined, origin: string, advice: string): string {
  const missing = `Nothing was recorded for ${nameOf(asked, origin)}${asked.isAnonymous ? " without credentials" : ""} .`;
  if (!nearest) return `${missing} ${advice}`;
  const { request } = nearest.entry;
  const places =
    withoutQuery(request.url) === withoutQuery(asked.url) ? nearest.fit.differing.slice(0, PLACES_TOLD) : [];
  const differences = places.map((place) => describePlace(place, [request, asked])).join(", ");
  const whose = nearest.entry.variant && nearest.fit.differing.length === 0 ? `, of ${nearest.entry.variant}` : ".";
  if (differences && nameOf(request, origin).replace(/\?\S*/, "") === nameOf(asked, origin).replace(/\?\S*/, ""))
    return `${missing} The nearest is ${nameOf({ ...request, url: withoutQuery(request.url) }, origin)} , which differs in ${differences}. ${advice}`;
  return `${missing} The nearest is ${nameOf(request, origin)} ${whose} ${advice}`;
}
