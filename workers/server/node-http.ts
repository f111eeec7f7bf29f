// Brings the requests of node:http, and so of axios, got and node-fetch, to the cell that caused them.
import { AsyncLocalStorage } from "node:async_hooks";
import http, { type ClientRequest, type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import { syncBuiltinESMExports } from "node:module";
import { Readable } from "node:stream";
import { ClientRequestInterceptor } from "@mswjs/interceptors/ClientRequest";
import type { PageRequest } from "../common/page-messages.js";
import { exchangeFor } from "./exchange.js";
import { visits, type BrowserRequest } from "./visit.js";

type Start = (...args: unknown[]) => ClientRequest;

/** Those that say how to reach a server, and not what to ask it. */
const CONNECTION_OPTION = /^(agent|ca|cert|key|pfx|passphrase|rejectUnauthorized|servername|lookup|family|socketPath)$/;

const starts = new AsyncLocalStorage<{ visit: BrowserRequest; options: RequestOptions }>();
const realRequest = { "http:": http.request, "https:": https.request };

function toResponse(message: IncomingMessage): Response {
  const { statusCode: status = 502, statusMessage: statusText, headersDistinct } = message;
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    name === "transfer-encoding" ? [] : values.map((value): [string, string] => [name, value]),
  );
  const body = [204, 205, 304].includes(status) ? null : (Readable.toWeb(message) as ReadableStream);
  return new Response(body, { status, statusText, headers });
}

/** With the app's own agent and certificates, and uncompressed so that the answer can be read. */
function sendFor({ url, method, headers, body }: PageRequest, options: RequestOptions): Promise<Response> {
  const connection = Object.fromEntries(Object.entries(options).filter(([name]) => CONNECTION_OPTION.test(name)));
  const request = realRequest[url.startsWith("https") ? "https:" : "http:"];
  return new Promise((resolve, reject) => {
    const settings = { ...connection, method, headers: { ...headers, "accept-encoding": "identity" } };
    request(url, settings, (message) => resolve(toResponse(message)))
      .on("error", reject)
      .end(body);
  });
}

async function describe(request: Request): Promise<PageRequest> {
  const headers = Object.fromEntries(request.headers);
  const body = request.body ? await request.clone().text() : undefined;
  return { url: request.url, method: request.method, headers, body, type: "fetch" };
}

/** An upload or a socket cannot be sent again as text. */
function isPlain({ body, headers }: Request): boolean {
  const isText = /json|graphql|text|urlencoded/.test(headers.get("content-type") ?? "");
  return !headers.has("upgrade") && (!body || isText) && !headers.has("content-encoding");
}

function startInterceptor(): void {
  const interceptor = new ClientRequestInterceptor();
  // The library awaits its listeners, though its types do not say so.
  // oxlint-disable-next-line typescript/no-misused-promises
  interceptor.on("request", async ({ request, controller }) => {
    const start = starts.getStore();
    if (!start || !isPlain(request)) return;
    const describing = describe(request);
    await exchangeFor(start.visit, describing, undefined, async (changed) =>
      sendFor(changed ?? (await describing), start.options),
    ).then(
      (response) => controller.respondWith(response),
      (error: unknown) => controller.errorWith(error as Error),
    );
  });
  interceptor.apply();
}

/** The library patches the modules and the fetch classes for everyone. Only a cell's requests may go through it. */
export function interceptNodeHttp(): void {
  const patchable = [http, https, Headers.prototype];
  const saved = patchable.map((target) => Object.getOwnPropertyDescriptors(target) as PropertyDescriptorMap);
  const classes = { Headers, Request, Response };
  startInterceptor();
  const intercepted = [http, https].map(({ get, request }) => ({ get, request }));
  for (const [index, target] of patchable.entries()) Object.defineProperties(target, saved[index] ?? {});
  Object.assign(globalThis, classes);

  for (const [index, module] of [http, https].entries()) {
    for (const name of ["get", "request"] as const) {
      module[name] = new Proxy(module[name], {
        apply(real, self, args: unknown[]): ClientRequest {
          const visit = visits.getStore();
          const options = (args.find((arg) => typeof arg === "object" && !(arg instanceof URL)) ??
            {}) as RequestOptions;
          if (!visit || options.method === "CONNECT") return (real as Start).apply(self, args);
          const start = intercepted[index]?.[name] as Start;
          return starts.run({ visit, options: { ...options } }, () => start.apply(self, args));
        },
      });
    }
  }
  syncBuiltinESMExports();
}
