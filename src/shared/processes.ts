import path from "node:path";
import { systemCodeOf } from "./errors.js";

export function processExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === "EPERM";
  }
}

export function signalAll(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has already ended.
    }
  }
}

/** By its full path, since Windows looks in the working directory first, and a config may replace PATH. */
export function windowsProgram(name: string): string {
  return path.win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);
}

/** Windows ignores the case of a name. Of `Path` and `PATH`, Node would pass on whichever sorts first. */
export function mergeVariables(
  layers: NodeJS.ProcessEnv[],
  platform: NodeJS.Platform = process.platform,
): NodeJS.ProcessEnv {
  const merged = new Map<string, [string, string | undefined]>();
  for (const entry of layers.flatMap((layer) => Object.entries(layer)))
    merged.set(platform === "win32" ? entry[0].toUpperCase() : entry[0], entry);
  return Object.fromEntries(merged.values());
}
