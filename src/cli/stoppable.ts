import { messageOf, StatecraftError } from "../shared/errors.js";
import { exitCodeFor, onStopSignal, type StopSignal } from "./signals.js";
import { tell } from "./terminal.js";

export interface Stopper {
  signal: AbortSignal;
  stop: (name: StopSignal) => void;
}

/** Runs a command that a signal or a stray error ends in good order, and gives its exit code. */
export async function untilStopped(
  command: (stopper: Stopper) => Promise<number>,
  ifStopped = "The last report is unchanged.",
): Promise<number> {
  const controller = new AbortController();
  let stoppedBy: StopSignal | undefined;
  let strayError: StatecraftError | undefined;
  const stop = (name: StopSignal): void => {
    stoppedBy ??= name;
    controller.abort();
  };
  onStopSignal(stop);
  process.on("uncaughtException", (cause) => {
    const hint = "Check whether the config leaves a timer or a promise behind. If not, please report this.";
    strayError ??= new StatecraftError(
      "INTERNAL_ERROR",
      `An uncaught error ended the command: ${messageOf(cause)}`,
      hint,
    );
    controller.abort();
  });
  try {
    return await command({ signal: controller.signal, stop });
  } catch (error) {
    if (error instanceof StatecraftError && error.code === "RECOVERY_FAILED") throw error;
    if (!stoppedBy) throw strayError ?? error;
    tell(`Stopped by ${stoppedBy}. ${ifStopped}`);
    return exitCodeFor(stoppedBy);
  }
}
