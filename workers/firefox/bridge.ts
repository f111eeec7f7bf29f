// Playwright starts this in place of a stock Firefox, and speaks WebDriver BiDi to it. It starts the real one, and
// passes on every message, mending what Playwright needs and that Firefox does otherwise.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { WebSocket, WebSocketServer } from "ws";
import { Mender, type Message } from "./mender.js";

const LISTENING = "WebDriver BiDi listening on ";

const [executable = "", ...args] = process.argv.slice(2);
const firefox = spawn(executable, args, { stdio: ["ignore", "ignore", "pipe"] });

/** Without asking: Firefox sends every request that it holds when its session ends, and those may be writes. */
function end(reason?: unknown): void {
  if (reason) process.stderr.write(`${reason instanceof Error ? reason.message : JSON.stringify(reason)}\n`);
  firefox.kill("SIGKILL");
}

async function bridgeTo(address: string): Promise<void> {
  const browser = new WebSocket(`${address}/session`, { maxPayload: 0 });
  const path = `/${randomUUID()}`;
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, path, maxPayload: 0 });
  await Promise.all([once(browser, "open"), once(server, "listening")]);
  server.on("connection", (playwright) => {
    const poster = (socket: WebSocket) => (message: Message) => socket.send(JSON.stringify(message));
    const parse = (data: unknown): Message => JSON.parse(String(data)) as Message;
    const mender = new Mender(poster(browser), poster(playwright), end);
    playwright.on("message", (data) => void mender.toFirefox(parse(data)).catch(end)).on("close", () => end());
    browser.on("message", (data) => mender.toPlaywright(parse(data))).on("close", () => end());
  });
  // Playwright adds "/session", which the query takes in.
  process.stderr.write(`${LISTENING}ws://127.0.0.1:${(server.address() as AddressInfo).port}${path}?\n`);
}

createInterface(firefox.stderr).on("line", (line) => {
  if (line.startsWith(LISTENING)) bridgeTo(line.slice(LISTENING.length)).catch(end);
  else process.stderr.write(`${line}\n`);
});
firefox.on("error", (error) => (end(error), process.exit(1))).on("exit", (code) => process.exit(code ?? 1));
process
  .on("uncaughtException", end)
  .on("SIGINT", () => end())
  .on("SIGTERM", () => end());
