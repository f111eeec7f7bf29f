// What a mock answers, in the protocol of the request that it is for.
import { readFileSync } from "node:fs";
import type { CellMock } from "../../src/config/schema/mocks.js";
import type { PageReply, PageRequest } from "../common/page-messages.js";
import type { Reply } from "../driver/driver.js";
import { splitRequest } from "./codecs/all.js";
import { parseJson, type Answer } from "./codecs/codec.js";
import { plain } from "./codecs/plain.js";
import { isEventStream, parseEvents } from "./codecs/streams.js";

export interface MockReply extends Reply {
  staysOpen?: boolean | undefined;
}

/** "abort" is a mock's network error, and "block" is the guard's. */
export type Verdict = "send" | "hold" | "abort" | "block" | MockReply;

/** The browser stays on its page for this, and a script that ignores its answer sees no error. */
export const NO_CONTENT: MockReply = { status: 204, headers: {}, body: Buffer.alloc(0) };

const NOTHING: MockReply = { status: 200, headers: { "content-type": "application/json" }, body: Buffer.from("{}") };

/** For a request that is dropped, and that nobody needs to hear of. */
export function emptyReplyTo(request: PageRequest): MockReply {
  return withCors(request.type === "fetch" || request.type === "xhr" ? NOTHING : NO_CONTENT, request);
}

export function textOf({ body }: Reply): string {
  return new TextDecoder().decode(body);
}

export function withText<T extends Reply>(reply: T, text: string): T {
  const { "content-length": _length, "content-encoding": _encoding, ...headers } = reply.headers;
  return { ...reply, headers, body: Buffer.from(text) };
}

/** Gets a reply past the cross-origin rules. It names the origin and the headers, since a request with credentials accepts no wildcard. */
export function withCors<T extends Reply>(reply: T, { headers }: PageRequest): T {
  const cors = headers.origin && {
    "access-control-allow-origin": headers.origin,
    "access-control-allow-credentials": "true",
    "access-control-expose-headers": Object.keys(reply.headers).join(", "),
  };
  const body = [204, 205, 304].includes(reply.status) ? Buffer.alloc(0) : reply.body;
  return { ...reply, body, headers: { "cache-control": "no-store", ...cors, ...reply.headers } };
}

function rawReply({ status = 200, headers = {}, file, body = "" }: CellMock): Reply {
  return { status, headers, body: file ? readFileSync(file) : Buffer.from(body) };
}

function answerOf(mock: CellMock): Answer {
  return mock.pending ? "hold" : { status: mock.status ?? 200, json: parseJson(textOf(rawReply(mock))) };
}

/** `mocks` has the mock for each call that has one, and `real` is the server's answer to the others. */
export function replyWith(request: PageRequest, mocks: (CellMock | undefined)[], real?: Reply): MockReply {
  const first = mocks.find((mock) => mock && !mock.pending) ?? (mocks.find(Boolean) as CellMock);
  const raw = rawReply(first);
  const isValue = first.isJson ?? (first.file?.endsWith(".json") || raw.body.length === 0);
  if (!isValue && mocks.length === 1) return raw;
  // A mock that names no operation answers the request as a whole.
  const codec = first.operation ? splitRequest(request).codec : plain;
  const encoded = codec.join(
    request,
    mocks.map((mock) => mock && answerOf(mock)),
    real ? textOf(real) : "",
  );
  if (!encoded) return raw;
  const { status, body, staysOpen, type = "application/json" } = encoded;
  return withText(
    { ...raw, status, staysOpen, headers: { ...real?.headers, ...raw.headers, "content-type": type } },
    body,
  );
}

/** A WebSocket gets JSON as one message, and any other text line by line. */
export function messagesOf(reply: Reply): PageReply["messages"] {
  const text = textOf(reply);
  if (isEventStream(text)) return parseEvents(text);
  const lines = parseJson(text) === undefined ? text.split(/\r?\n/).filter(Boolean) : [text];
  return lines.map((data) => ({ type: "message", data }));
}
