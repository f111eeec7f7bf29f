// Tells whether the scan that made a lock still runs. A pid alone cannot, since pids are reused,
// so the owner also answers on a loopback port, which the system frees however the process ends.
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readlinkSync } from "node:fs";
import net from "node:net";
import { hostname } from "node:os";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { processExists } from "../shared/processes.js";
import { entryAt } from "../shared/real-paths.js";
import { TIMED_OUT, within } from "../shared/time.js";

export const HEARTBEAT_MS = 1000;
const SILENCE_MS = 8000;
const ANSWER_TIMEOUT_MS = 1000;

export interface Owner {
  pid: number;
  port: number;
  machine: string;
  token: string;
}

/** Containers may share a host name and a folder, yet not see each other's processes or ports. */
function thisMachine(): string {
  const namespaces = ["/proc/self/ns/pid", "/proc/self/ns/net"].filter(existsSync).map((link) => readlinkSync(link));
  return createHash("sha256")
    .update([hostname(), ...namespaces].join())
    .digest("hex")
    .slice(0, 8);
}

export function parseOwner(folderName: string): Owner | undefined {
  const [, pid, port, machine, token] = /^\.lock-(\d+)-(\d+)-([\da-f]{8})-([\da-f]{8})$/.exec(folderName) ?? [];
  return machine && token ? { pid: Number(pid), port: Number(port), machine, token } : undefined;
}

export function describeOwner({ pid, machine }: Owner): string {
  return `process ${pid} on ${machine === thisMachine() ? hostname() : "another machine or container"}`;
}

export async function announceOwner(): Promise<{ name: string; stop: () => void }> {
  const token = randomBytes(4).toString("hex");
  const server = net.createServer((socket) =>
    socket
      .on("error", () => {})
      .end(token)
      .unref(),
  );
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = server.address() as net.AddressInfo;
  return { name: `.lock-${process.pid}-${port}-${thisMachine()}-${token}`, stop: () => server.close() };
}

async function answersOnPort({ port, token }: Owner): Promise<boolean> {
  const socket = net.connect(port, "127.0.0.1");
  const answer = await within(
    ANSWER_TIMEOUT_MS,
    text(socket).catch(() => ""),
  );
  socket.destroy();
  // A suspended or busy owner accepts the connection and says nothing.
  return answer === token || answer === TIMED_OUT;
}

/** An owner elsewhere cannot be asked, but it touches its folder every second. */
async function hasHeartbeat(folder: string): Promise<boolean> {
  const first = entryAt(folder)?.mtimeMs;
  for (let waited = 0; waited < SILENCE_MS; waited += HEARTBEAT_MS / 4) {
    await sleep(HEARTBEAT_MS / 4);
    const latest = entryAt(folder)?.mtimeMs;
    if (latest === undefined) return false;
    if (latest !== first) return true;
  }
  return false;
}

export async function isAlive(owner: Owner, folder: string): Promise<boolean> {
  if (owner.machine !== thisMachine()) return hasHeartbeat(folder);
  return processExists(owner.pid) && answersOnPort(owner);
}
