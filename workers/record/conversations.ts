// Pure: a socket's messages as questions and their answers, so that they are matched as requests are.
import type { Content } from "../../src/recording/model.js";
import { isRecord } from "../../src/shared/is-record.js";
import { SEND_MESSAGE, type PageRequest } from "../common/page-messages.js";
import { parseJson } from "../mocks/codecs/codec.js";
import type { Frame } from "../network/log.js";
import { acknowledgementOf } from "../network/replay/echo.js";
import { isEngineIo, TRANSPORT_PACKET } from "../network/replay/engine-io.js";
import { isBareBeat } from "../network/socket-protocols.js";

export interface Turn {
  /** Absent for the socket's opening. */
  said: Frame | undefined;
  request: PageRequest;
  replies: Content[];
}

/** What a message shares with its answer, in the protocols that have such a thing. */
function threadOf({ text, isSent }: Frame): string | undefined {
  const packet = isSent ? acknowledgementOf(text) : /^43(\/[^,]*,)?\d+/.exec(text)?.[0];
  const message = parseJson(text);
  const first: unknown = Array.isArray(message) && isRecord(message[0]) ? message[0] : message;
  // Phoenix has its reference second in a list.
  const id: unknown = isRecord(first)
    ? (first.id ?? first.requestId ?? first.invocationId)
    : Array.isArray(first)
      ? first[1]
      : undefined;
  return packet ?? (typeof id === "string" || typeof id === "number" ? String(id) : undefined);
}

export function turnsOf(socket: PageRequest, frames: Frame[]): Turn[] {
  const turns: Turn[] = [{ said: undefined, request: socket, replies: [] }];
  const threads = new Map<string | undefined, Turn>();
  // How many heartbeats a visit has depends on how long it took.
  const isBeat = ({ text, bytes }: Frame): boolean =>
    !bytes && (isEngineIo(socket) ? TRANSPORT_PACKET.test(text) : isBareBeat(parseJson(text) ?? text));
  for (const frame of frames.filter((each) => !isBeat(each))) {
    const thread = threadOf(frame);
    if (frame.isSent)
      turns.push({ said: frame, request: { ...socket, method: SEND_MESSAGE, body: frame.text }, replies: [] });
    const last = turns.at(-1) as Turn;
    if (frame.isSent && thread !== undefined && !threads.has(thread)) threads.set(thread, last);
    if (frame.isSent) continue;
    const content = frame.bytes ? { text: frame.bytes.toString("latin1"), isBinary: true } : { text: frame.text };
    (threads.get(thread) ?? last).replies.push(content);
  }
  return turns;
}
