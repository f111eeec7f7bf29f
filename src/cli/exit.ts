import { StatecraftError } from "../shared/errors.js";
import { signalAll } from "../shared/processes.js";
import { printError } from "./terminal.js";

const LINGER_MS = 200;

let isFinished = false;

/** A config can call process.exit(0) or await something that never comes. Neither may look like a pass. */
export function guardExit(): void {
  // Whoever closed the pipe has read all that they want.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  process.on("exit", () => {
    if (isFinished) return;
    const message = "The process ended before the command did.";
    const hint = "Check that the config does not call process.exit, throw from a timer, or await for ever.";
    printError(new StatecraftError("CONFIG_LOAD_FAILED", message, hint));
    process.exitCode = 2;
  });
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write("", resolve));
}

/** Users' code may have left a timer, or a thread stuck in execSync, which stalls even process.exit. */
async function forceExit(): Promise<void> {
  const { default: pidtree } = await import("pidtree");
  signalAll(await pidtree(process.pid).catch(() => []), "SIGKILL");
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  process.exit();
}

/** Lets the process end by itself, so that piped output is whole, and steps in only if it lingers. */
export function finishProcess(exitCode: number): void {
  isFinished = true;
  process.exitCode = exitCode;
  setTimeout(() => void forceExit(), LINGER_MS).unref();
}
