import { WebSocketServer } from "ws";
import { serve } from "./app.js";

/** As `serve`, and lists each request that is no GET with its body, and each message on a socket. */
export async function serveAndLogWrites(t, pages) {
  const app = await serve(t, pages);
  const writes: string[] = [];
  app.server.prependListener("request", (request) => {
    if (request.method === "GET") return;
    const place = writes.push(`${request.method} ${request.url}`) - 1;
    request.on("data", (chunk) => (writes[place] += ` ${chunk}`));
  });
  const sockets = new WebSocketServer({ server: app.server });
  sockets.on("connection", (socket) =>
    socket.on("message", (message: Buffer) => writes.push(`SOCKET ${message.toString()}`)),
  );
  t.after(() => sockets.clients.forEach((socket) => socket.terminate()));
  return { ...app, writes, sockets };
}
