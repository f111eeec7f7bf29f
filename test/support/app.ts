import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";

const SELF_SIGNED = new URL("self-signed.pem", import.meta.url);

export const html = (body) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>App</title><body>${body}`;

export const json =
  (value, status = 200) =>
  (_request, response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));

export const redirect = (location) => (_request, response) => response.writeHead(302, { location }).end();

export const withCookie = (cookie: () => string, body: string) => (_, response) =>
  response.writeHead(200, { "content-type": "text/html", "set-cookie": cookie() }).end(html(body));

export const never = () => {};

type Handler = (...exchange: Parameters<http.RequestListener>) => unknown;

/** A real server on loopback. Each page is a body of HTML or a handler; "*" answers for the rest. */
export async function serve(t, pages: Record<string, string | Handler> = { "*": "<h1>Hello</h1>" }, scheme = "http") {
  const requests: string[] = [];
  const answer: http.RequestListener = (request, response) => {
    requests.push(request.url!);
    const page = pages[request.url!.split("?")[0]!] ?? pages["*"];
    if (typeof page === "function") return void page(request, response);
    response.writeHead(page === undefined ? 404 : 200, { "content-type": "text/html" }).end(html(page ?? "Not here"));
  };
  const pem = scheme === "https" && fs.readFileSync(SELF_SIGNED);
  const server = pem ? https.createServer({ key: pem, cert: pem }, answer) : http.createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as { port: number };
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  t.after(stop);
  return { url: `${scheme}://127.0.0.1:${port}`, port, requests, stop, server };
}
