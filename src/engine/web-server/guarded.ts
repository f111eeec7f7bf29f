import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { WebServer } from "../../config/schema/web-server.js";
import { ServerOutput } from "./output.js";

const GUARD = fileURLToPath(new URL("guard.js", import.meta.url));

export interface Guarded extends Pick<WebServer, "command" | "gracefulShutdown"> {
  /** It is no server, so its end is the guard's too. */
  runsOnce?: boolean;
}

/** The command's whole tree ends when the guard's stdin closes. */
export function spawnGuard(guarded: Guarded, cwd: string, env: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
  // Detached, so that Ctrl+C reaches the scan alone and the guard lives to clean up.
  return spawn(process.execPath, [GUARD, JSON.stringify(guarded)], { cwd, env, detached: true, windowsHide: true });
}

export async function runGuarded(
  command: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal | undefined,
): Promise<{ code: number | null; output: string }> {
  signal?.throwIfAborted();
  const guard = spawnGuard({ command, runsOnce: true }, cwd, env);
  const output = new ServerOutput({}, guard, (text) => text);
  const stop = (): unknown => guard.stdin.destroy();
  signal?.addEventListener("abort", stop);
  await once(guard, "close").finally(() => signal?.removeEventListener("abort", stop));
  return { code: guard.exitCode, output: output.last };
}
