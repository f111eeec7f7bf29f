// Pure: the messages with which a socket's protocol connects, keeps alive, subscribes or queries.
import { isRecord } from "../../src/shared/is-record.js";
import type { PageRequest } from "../common/page-messages.js";
import { parseJson, type Access } from "../mocks/codecs/codec.js";
import { accessOfOperation } from "../mocks/codecs/graphql.js";

type Fields = Record<string, unknown>;

const SIGNALR_END = "\u001e";
/** Cancel a stream, ping, close, acknowledge, and resume. */
const SIGNALR_UPKEEP = [5, 6, 7, 8, 9];
/** Ping, pong, the upgrade from polling, and joining or leaving a namespace. */
const ENGINE_IO_UPKEEP = /^([1-3](probe)?|[56]|4[01]([/{].*)?)$/s;
const BEAT = /^(ping|pong|heartbeat|keep-?alive)?$/i;
const CONVEX_FIELDS: Record<string, string> = {
  Connect: "connectionCount",
  ModifyQuerySet: "modifications",
  Authenticate: "tokenType",
  Event: "eventType",
};

function isGraphqlRead({ type, payload }: Fields, protocol: string): boolean {
  if (type === "subscribe" || type === "start") return accessOfOperation(payload) === "read";
  // Elsewhere "complete" and "stop" may well be commands.
  const upkeep = protocol.startsWith("graphql") ? ["ping", "pong", "complete", "stop", "connection_terminate"] : [];
  return type === "connection_init" || upkeep.includes(String(type));
}

function isTrpcRead({ method, params, id, data }: Fields): boolean {
  if (method === "query" || method === "subscription") return isRecord(params) && typeof params.path === "string";
  return method === "subscription.stop" ? id !== undefined : method === "connectionParams" && data !== undefined;
}

function isPhoenixUpkeep(message: unknown): boolean {
  const [, , topic, event] = Array.isArray(message) && message.length === 5 ? (message as unknown[]) : [];
  return event === "phx_join" || event === "phx_leave" || (topic === "phoenix" && event === "heartbeat");
}

/** One word and nothing else, which leaves no room to say what should change. */
export function isBareBeat(message: unknown): boolean {
  const values = isRecord(message) ? Object.values(message) : [message];
  return values.length === 1 && typeof values[0] === "string" && BEAT.test(values[0].trim());
}

/** Socket.IO's and SignalR's, which also travel by POST. */
function isFramedUpkeep({ url, body = "" }: PageRequest): boolean {
  const frames = body.split(SIGNALR_END);
  if (new URL(url).searchParams.has("EIO")) return frames.every((frame) => ENGINE_IO_UPKEEP.test(frame));
  const isUpkeep = (frame: unknown): boolean =>
    isRecord(frame) &&
    (SIGNALR_UPKEEP.includes(frame.type as number) || Object.keys(frame).join() === "protocol,version");
  return frames.length > 1 && frames.pop() === "" && frames.map(parseJson).every(isUpkeep);
}

/** A POST that stands in for such a message, or that only asks for a socket. */
export function isSocketUpkeep(request: PageRequest): boolean {
  const { pathname, searchParams } = new URL(request.url);
  const isNegotiation =
    pathname.endsWith("/negotiate") && searchParams.has("negotiateVersion") && request.body === undefined;
  return request.method === "POST" && (isNegotiation || isFramedUpkeep(request));
}

/** One that asks for no data, so that a page does without its answer. */
export function isUpkeepMessage(request: PageRequest): boolean {
  const message = parseJson(request.body) ?? request.body;
  const verb = isRecord(message)
    ? (message.type ?? message.method)
    : Array.isArray(message)
      ? (message[3] as unknown)
      : "";
  const isEnd = /^(complete|stop|connection_terminate|subscription\.stop|phx_leave|heartbeat|p[io]ng)$/.test(
    String(verb),
  );
  return isBareBeat(message) || isEnd || (isFramedUpkeep(request) && !request.body?.startsWith("40"));
}

export function accessOfMessage(request: PageRequest): Access {
  const { body, headers } = request;
  if (body === undefined) return "unknown";
  const message = parseJson(body) ?? body;
  const isRead = (each: unknown): boolean =>
    isRecord(each) &&
    (isGraphqlRead(each, headers["sec-websocket-protocol"] ?? "") ||
      isTrpcRead(each) ||
      (Object.hasOwn(CONVEX_FIELDS, String(each.type)) && (CONVEX_FIELDS[String(each.type)] as string) in each));
  const isKnown = isBareBeat(message) || isFramedUpkeep(request) || isPhoenixUpkeep(message);
  return isKnown || [message].flat().every(isRead) ? "read" : "unknown";
}
