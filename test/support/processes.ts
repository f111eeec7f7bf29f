import { spawnSync } from "node:child_process";

/** A zombie has ended. In a container nothing may ever reap it. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}
