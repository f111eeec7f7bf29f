// A small process between a scan and its web server. It ends the server's whole tree when its stdin closes,
// which happens however the scan ends, SIGKILL included.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pidtree from "pidtree";
import { processExists, signalAll, windowsProgram } from "../../shared/processes.js";
import { within } from "../../shared/time.js";
import type { Guarded } from "./guarded.js";

const { command, gracefulShutdown, runsOnce } = JSON.parse(process.argv[2] ?? "") as Guarded;
const isWindows = process.platform === "win32";
// Stdin stays open, since some dev servers quit when it closes.
const server = spawn(command, {
  shell: true,
  stdio: ["pipe", "inherit", "inherit"],
  detached: !isWindows,
  windowsHide: true,
});
const exited = once(server, "exit");

async function endTree(pid: number): Promise<void> {
  if (isWindows) {
    // Windows soon gives the id of a process that has ended to another.
    if (server.exitCode === null)
      spawnSync(windowsProgram("taskkill.exe"), ["/pid", String(pid), "/T", "/F"], { windowsHide: true });
    return;
  }
  // The group holds orphans, and the tree holds those that left the group.
  const pids = [-pid, ...(await pidtree(pid).catch(() => []))];
  if (gracefulShutdown) {
    signalAll([-pid], gracefulShutdown.signal);
    // As in Playwright, 0 means for as long as it takes.
    await (gracefulShutdown.timeout === 0 ? groupEnded(pid) : within(gracefulShutdown.timeout, groupEnded(pid)));
  }
  signalAll(pids, "SIGKILL");
}

/** The shell may end at once, while the server below it is still saying goodbye. */
async function groupEnded(pid: number): Promise<void> {
  while (processExists(-pid)) await sleep(25);
}

// A command that ends well may have left its server running in the background.
const failed = exited.then(() => (server.exitCode === 0 && !runsOnce ? new Promise(() => {}) : undefined));
await Promise.race([once(process.stdin.resume(), "close"), failed]);
if (server.pid) await endTree(server.pid);
process.exit(server.exitCode ?? 1);
