import { constants } from "node:os";

/** SIGBREAK is Ctrl+Break on Windows, and never comes elsewhere. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;

export type StopSignal = (typeof STOP_SIGNALS)[number];

export function onStopSignal(listener: (signal: StopSignal) => void): void {
  for (const signal of STOP_SIGNALS) process.on(signal, () => listener(signal));
}

export function exitCodeFor(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
