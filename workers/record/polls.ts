// Puts the long polls and the socket of each Socket.IO connection together as one socket.
import { groupBy } from "../../src/shared/group-by.js";
import type { Exchange, Frame } from "../network/log.js";
import { asSocket, PACKET_END, sessionIn, sessionOf } from "../network/replay/engine-io.js";

async function framesOf(exchange: Exchange): Promise<Frame[]> {
  const { request, frames, startedAt, answeredAt = startedAt, answeredBy, status } = exchange;
  if (frames) return frames;
  if (answeredBy !== "server" || status !== 200) return [];
  const isSent = request.method === "POST";
  const text = isSent ? request.body : (await exchange.body)?.toString();
  return (text ? text.split(PACKET_END) : []).map((packet) => ({
    isSent,
    text: packet,
    at: isSent ? startedAt : answeredAt,
    ...(packet.startsWith("b") && { bytes: Buffer.from(packet.slice(1), "base64") }),
  }));
}

export async function joinPolls(exchanges: Exchange[]): Promise<Exchange[]> {
  const parts = await Promise.all(exchanges.map(async (exchange) => ({ exchange, frames: await framesOf(exchange) })));
  const connections = groupBy(
    parts,
    ({ exchange, frames }) => sessionOf(exchange.request) ?? sessionIn(frames[0]?.text ?? ""),
  );
  return [...connections.values()].map((own) => {
    const { exchange } = own[0] as (typeof own)[number];
    const frames = own.flatMap((part) => part.frames).toSorted((a, b) => a.at - b.at);
    return { ...exchange, request: asSocket(exchange.request), source: undefined, frames };
  });
}
