// What a capture thread and the module in the app's server both know.
import { sign, verify, type KeyLike } from "node:crypto";
import type { PageQuestion, PageRequest } from "./page-messages.js";

export const TICKET_HEADER = "x-statecraft-cell";

/** Names a cell: where its thread listens, and the path that it answers on. It is worthless once the cell ends. */
export interface Ticket {
  port: number;
  path: string;
  /** The browser asked for a page, not for an API. */
  isPage: boolean;
  /** In a replay: the time at which the page was recorded. */
  date?: number | undefined;
}

export type ServerMessage = { /** The path and query of the browser's request. */ parent: string; isPage: boolean } & (
  | { kind: "arrived" }
  | { kind: "fetch"; question: PageQuestion; cache: string | undefined }
  /** Follows each "fetch" that went to the real server, with its status or error. One that was cancelled has neither. */
  | { kind: "done"; request: PageRequest; outcome: number | string | undefined }
  /** From a client whose requests can only be held and failed. */
  | { kind: "unreadable"; client: string; request: PageRequest }
  /** A write over HTTP/2. */
  | { kind: "out-of-reach"; url: string; method: string }
);

export function signTicket(ticket: Ticket, privateKey: KeyLike): string {
  const content = Buffer.from(JSON.stringify(ticket));
  return `${content.toString("base64url")}.${sign(null, content, privateKey).toString("base64url")}`;
}

export function readTicket(header: string, publicKey: KeyLike): Ticket | undefined {
  const [content, signature] = header.split(".").map((part) => Buffer.from(part, "base64url"));
  return content && signature && verify(null, content, publicKey, signature)
    ? (JSON.parse(content.toString()) as Ticket)
    : undefined;
}
