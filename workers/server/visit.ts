// The browser request on whose behalf the server's code is running, and the way back to its cell.
import { AsyncLocalStorage } from "node:async_hooks";
import http, { type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import type { PageVerdict } from "../common/page-messages.js";
import type { ServerMessage, Ticket } from "../common/server-messages.js";

export interface BrowserRequest extends Ticket {
  request: IncomingMessage;
  parent: string;
  wasMocked?: boolean;
  dateShift: number | undefined;
}

type Own<T> = T extends unknown ? Omit<T, "parent" | "isPage"> : never;

export const visits = new AsyncLocalStorage<BrowserRequest | undefined>();
// Taken before the app can patch it, and with an agent that no proxy setting reaches.
const send = http.request;
const agent = new http.Agent();

export class CellEnded extends Error {}

/**
 * A cell that has ended mocks nothing, so the answer is "pass", or in a replay "abort". For "hold", the thread sends the head of its answer
 * and never the end, and this rejects when the cell closes the line.
 */
export function tellCell(
  { port, path, parent, isPage, date }: BrowserRequest,
  message: Own<ServerMessage>,
): Promise<PageVerdict> {
  return visits.run(undefined, async () => {
    const response = await new Promise<IncomingMessage | undefined>((resolve) => {
      send({ host: "127.0.0.1", port, path, method: "POST", agent }, resolve)
        .on("error", () => resolve(undefined))
        .end(JSON.stringify({ ...message, parent, isPage }));
    });
    if (response?.statusCode === 200)
      return json(response).catch(() =>
        Promise.reject(new CellEnded("The Statecraft cell that held this request has ended.")),
      ) as Promise<PageVerdict>;
    response?.resume();
    return date === undefined ? "pass" : "abort";
  });
}
