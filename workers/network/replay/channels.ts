// Plays the server's part on a replayed WebSocket, EventSource, or Socket.IO's polling.
import { bytesOf, type Content } from "../../../src/recording/model.js";
import {
  SEND_MESSAGE,
  type ChannelMessage,
  type PageRequest,
  type PageVerdict,
  type ReplayedMessage,
} from "../../common/page-messages.js";
import { parseEvents } from "../../mocks/codecs/streams.js";
import { withCors, type Verdict } from "../../mocks/replies.js";
import type { Exchange, NetworkLog } from "../log.js";
import { isUpkeepMessage } from "../socket-protocols.js";
import { asSocket, isEngineIo, PACKET_END, sessionOf, withSession } from "./engine-io.js";
import type { Replayer } from "./replayer.js";

interface Channel {
  exchange: Exchange;
  request: PageRequest;
  /** For polling: what has not been fetched yet, and the poll that waits for it. */
  queue: string[];
  wake?: () => void;
}

/** Takes a message that the recording lacks, and gives whether a live scan would have kept it back too. */
type Withhold = (exchange: Exchange) => boolean;

export class ReplayedChannels {
  readonly #replayer: Replayer;
  readonly #log: NetworkLog;
  readonly #withhold: Withhold;
  readonly #channels: Channel[] = [];

  constructor(replayer: Replayer, log: NetworkLog, withhold: Withhold) {
    [this.#replayer, this.#log, this.#withhold] = [replayer, log, withhold];
    // A poll is answered at once here, and so is worth waiting for.
    log.on("start", (exchange) => (exchange.isAwaited = isEngineIo(exchange.request) && !exchange.frames));
  }

  /** Gives "pass" for one that stays live. */
  open(request: PageRequest): PageVerdict {
    if (this.#replayer.sources.of({ request, sender: "app" }) === "live") return "pass";
    const isSocket = request.type === "websocket";
    const exchange = this.#log.start(request, "app", { isReplayed: true, ...(isSocket && { frames: [] }) });
    const recorded = isEngineIo(request) ? this.#log.describe(asSocket(request), "app") : exchange;
    const answer = this.#replayer.find(recorded);
    if (!answer) return this.#replayer.miss(recorded) === "hold" ? "hold" : "abort";
    const { status, headers, body, staysOpen, error } = answer;
    if (status === 0 && error) this.#log.end(exchange, error);
    if (status === 0) return error ? "abort" : "hold";
    this.#log.answer(exchange, { status: isSocket ? 200 : status, headers, body: Promise.resolve(bytesOf(body)) });
    if (!isSocket && !staysOpen) this.#log.end(exchange);
    const channel = this.#channels.push({ exchange, request: recorded.request, queue: [] }) - 1;
    const messages = isSocket ? this.#deliver(channel, answer.messages) : parseEvents(body.text);
    return { status, statusText: "", headers, body: "", messages, channel, ends: !isSocket && !staysOpen };
  }

  requestOf(channel: number): PageRequest {
    return (this.#channels[channel] as Channel).exchange.request;
  }

  say({ channel, data, isBinary, protocol }: ReplayedMessage): ChannelMessage[] {
    const { exchange: socket, request } = this.#channels[channel] as Channel;
    const headers = { "sec-websocket-protocol": protocol };
    const exchange = this.#log.describe(
      { ...request, method: SEND_MESSAGE, headers, body: isBinary ? undefined : data },
      "app",
    );
    if (isBinary) exchange.binaryBody = Buffer.from(data, "base64");
    this.#log.noteFrame(socket, true, exchange.binaryBody ?? data);
    const answer = this.#replayer.find(exchange);
    if (!answer && !isUpkeepMessage(exchange.request) && !this.#withhold(exchange)) this.#replayer.miss(exchange);
    return this.#deliver(channel, answer?.messages);
  }

  async answerPoll(exchange: Exchange): Promise<Verdict> {
    const { request } = exchange;
    const reply = (text: string): Verdict =>
      withCors(
        { status: 200, headers: { "content-type": "text/plain; charset=UTF-8" }, body: Buffer.from(text) },
        request,
      );
    const packetsOf = (messages: ChannelMessage[] = []): string[] =>
      messages.map(({ data, isBinary }) => (isBinary ? `b${data}` : data));
    exchange.isReplayed = true;
    const session = sessionOf(request);
    if (session === null) {
      const opened = this.open(asSocket(request));
      return typeof opened === "object" && "messages" in opened
        ? reply(packetsOf(opened.messages).join(PACKET_END))
        : opened === "abort"
          ? opened
          : "hold";
    }
    const channel = this.#channels[Number(session)];
    if (!channel) return "abort";
    if (request.method === "POST") {
      for (const packet of (request.body ?? "").split(PACKET_END)) {
        const isBinary = packet.startsWith("b");
        channel.queue.push(
          ...packetsOf(
            this.say({ channel: Number(session), data: packet.slice(Number(isBinary)), isBinary, protocol: "" }),
          ),
        );
      }
      if (channel.queue.length > 0) channel.wake?.();
      return reply("ok");
    }
    if (channel.queue.length === 0) {
      this.#log.abandon(exchange);
      await new Promise<void>((resolve) => (channel.wake = resolve));
      this.#log.resume(exchange);
    }
    return reply(channel.queue.splice(0).join(PACKET_END));
  }

  #deliver(channel: number, messages: Content[] = []): ChannelMessage[] {
    const { exchange, request } = this.#channels[channel] as Channel;
    return messages.map((message) => {
      const { text, isBinary } = message;
      this.#log.noteFrame(exchange, false, isBinary ? bytesOf(message) : text);
      const data = isBinary ? btoa(text) : isEngineIo(request) ? withSession(text, String(channel)) : text;
      return { type: "message", data, isBinary };
    });
  }
}
