import { messageOf } from "../../src/shared/errors.js";
import type { RunningJob } from "../thread/running-job.js";

/** Playwright drops its connection when an event listener throws, which would look like a crash of the browser. */
export function catchListenerErrors(run: RunningJob, source: object, code: "HOOK_FAILED" | "INTERNAL_ERROR"): void {
  const emitter = source as NodeJS.EventEmitter;
  const emit = emitter.emit.bind(emitter);
  emitter.emit = (event, ...values: unknown[]): boolean => {
    try {
      return emit(event, ...values);
    } catch (error) {
      run.stop({ code, message: `A listener to the event "${String(event)}" threw: ${messageOf(error)}` });
      return true;
    }
  };
}
