// Pure: Socket.IO's transport, which begins with long polls and moves to a socket at a moment that differs each time.
// Its packets are recorded and replayed as one socket's messages, whichever way they travel.
import type { PageRequest } from "../../common/page-messages.js";

export const PACKET_END = "\u001e";
/** The steps of the move, and its heartbeat. */
export const TRANSPORT_PACKET = /^([23](probe)?|[156])$/;

export function isEngineIo({ url }: Pick<PageRequest, "url">): boolean {
  return /[?&]EIO=4(&|$)/.test(url);
}

export function sessionOf({ url }: PageRequest): string | null {
  return new URL(url).searchParams.get("sid");
}

export function asSocket({ url }: PageRequest): PageRequest {
  const address = new URL(url);
  for (const name of ["sid", "t", "transport", "b64"]) address.searchParams.delete(name);
  return { url: address.href, method: "GET", headers: {}, body: undefined, type: "websocket" };
}

export function sessionIn(packet: string): string | undefined {
  return /^0\{.*"sid":"([^"]*)"/.exec(packet)?.[1];
}

/** The client is offered no move, so that each replay goes the same way. */
export function withSession(packet: string, session: string): string {
  if (sessionIn(packet) === undefined) return packet;
  return `0${JSON.stringify({ ...(JSON.parse(packet.slice(1)) as object), sid: session, upgrades: [] })}`;
}
