// Loaded into the app's server through NODE_OPTIONS. It does nothing for a request that no cell of this run signed.
import { createPublicKey } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Server } from "node:net";
import { readTicket, TICKET_HEADER } from "../common/server-messages.js";
import { watchNextStorages } from "./caches.js";
import { followVisitsDate } from "./date.js";
import { wrapFetch } from "./fetch.js";
import { interceptNodeHttp } from "./node-http.js";
import { watchHttp2, watchUndici } from "./other-clients.js";
import { CellEnded, tellCell, visits, type BrowserRequest } from "./visit.js";

/** Takes the ticket out of the request, since apps pass their headers on to other servers. */
function takeVisit(request: IncomingMessage, key: string): BrowserRequest | undefined {
  const header = request.headers?.[TICKET_HEADER];
  const ticket =
    typeof header === "string"
      ? readTicket(header, createPublicKey({ key, format: "der", type: "spki", encoding: "base64" }))
      : undefined;
  if (!ticket) return undefined;
  for (const headers of [request.headers, request.headersDistinct ?? {}])
    Reflect.deleteProperty(headers, TICKET_HEADER);
  request.rawHeaders.splice(
    request.rawHeaders.findIndex((name) => name.toLowerCase() === TICKET_HEADER),
    2,
  );
  const dateShift = ticket.date && ticket.date - visits.run(undefined, Date.now);
  if (dateShift) followVisitsDate();
  return { ...ticket, request, parent: request.url ?? "", dateShift };
}

/** HTTP, HTTPS and HTTP/2 servers all descend from this one. */
function watchRequests(key: string): void {
  const emitter = Object.getPrototypeOf(Server.prototype) as NodeJS.EventEmitter;
  Server.prototype.emit = function (event: string, ...args: unknown[]): boolean {
    const emit = (): boolean => emitter.emit.call(this, event, ...args);
    if (event !== "request") return emit();
    const request = args[0] as IncomingMessage;
    const visit = takeVisit(request, key);
    if (visit) {
      // A polyfill may have redefined it since.
      wrapFetch();
      watchUndici();
      void tellCell(visit, { kind: "arrived" }).catch(() => {});
      // A handler that first reads the body goes on in the socket's context otherwise.
      const emitOnRequest = request.emit.bind(request);
      request.emit = (name: string, ...values: unknown[]) => visits.run(visit, () => emitOnRequest(name, ...values));
    }
    // Also with no visit, so that none is inherited from an earlier request on the connection.
    return visits.run(visit, emit);
  };
}

/** A failure that one cell forced must not end the server for all the others. */
function surviveForcedFailures(): void {
  // oxlint-disable-next-line typescript/unbound-method
  process.emit = new Proxy(process.emit, {
    apply(emit, self, args: unknown[]): unknown {
      const isForced =
        args[0] === "unhandledRejection" && (args[1] instanceof CellEnded || visits.getStore()?.wasMocked);
      return isForced || Reflect.apply(emit, self, args);
    },
  });
}

const key = process.env.STATECRAFT_PUBLIC_KEY;
if (key) {
  watchRequests(key);
  watchNextStorages();
  wrapFetch();
  interceptNodeHttp();
  watchHttp2();
  surviveForcedFailures();
}
