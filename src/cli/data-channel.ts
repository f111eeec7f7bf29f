// Users' code can reach file descriptor 1 in ways that no patch of process.stdout stops, such as a child process.
// So a command that prints data runs in a second process, whose stdout is stderr, and sends its data down a pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Socket } from "node:net";
import { exitCodeFor, onStopSignal, type StopSignal } from "./signals.js";

const INNER_MARK = "STATECRAFT_DATA_CHANNEL";
const CHANNEL_FD = 3;

export interface DataChannel {
  /** Resolves once the reader has room for more. */
  write(text: string): Promise<void>;
  close(): void;
}

export function isInnerProcess(): boolean {
  return process.env[INNER_MARK] === "1";
}

/** Runs this same command again, relays its data to stdout, and gives its exit code. */
export async function runInnerProcess(): Promise<number> {
  const inner = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [INNER_MARK]: "1" },
    stdio: ["inherit", 2, 2, "overlapped"],
  });
  const channel = inner.stdio[CHANNEL_FD] as Socket;
  const discardData = (): void => void channel.unpipe().resume();
  channel.on("error", () => {}).pipe(process.stdout, { end: false });
  process.stdout.on("error", discardData);
  // Sent as data, because on Windows a signal would end the process with no clean-up.
  onStopSignal((signal) => {
    channel.write(`${signal}\n`);
    discardData();
  });
  await once(inner, "close");
  return inner.exitCode ?? exitCodeFor(inner.signalCode ?? "SIGKILL");
}

export function openDataChannel(onStop: (signal: StopSignal) => void): DataChannel {
  delete process.env[INNER_MARK];
  const socket = new Socket({ fd: CHANNEL_FD }).setEncoding("utf8").unref();
  socket.on("data", (names: string) => onStop(names.split("\n")[0] as StopSignal));
  // The outer process was killed.
  socket.on("error", () => {}).on("close", () => onStop("SIGHUP"));
  return {
    write: (text) => new Promise((resolve) => socket.write(text, () => resolve())),
    close: () => void socket.destroy(),
  };
}
